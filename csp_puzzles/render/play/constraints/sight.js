// This module judges that the number in `cell` is how many unshaded cells it sees, itself included.

import { Constraint } from "#play/constraints/constraint.js";
import { SHADED } from "#web/marks.js";

export class Sight extends Constraint {
  tapHelp = "Tap a number to light up what it could see.";
  metHelp = "its lines hold just that many cells";
  numbers = [this.cell];
  value = this.rules.clues[this.cell];

  sight(stops) {
    const seen = this.rules.rays[this.cell].flatMap((ray) => {
      const end = ray.findIndex(stops);
      return end < 0 ? ray : ray.slice(0, end);
    });
    return [this.cell, ...seen];
  }

  // Return the cells that it sees whatever the open ones turn out to be.
  sure(marks) {
    return this.sight((other) => !this.rules.isUnshaded(marks, other));
  }

  possible(marks) {
    return this.sight((other) => marks[other] === SHADED);
  }

  *problems(marks) {
    const tooFew = this.possible(marks).length < this.value;
    if (tooFew || this.sure(marks).length > this.value) {
      const words = `${this.rules.numberName(this.cell)} sees too ${tooFew ? "few" : "many"} cells`;
      yield { rule: "count", cells: [this.cell], words };
    }
  }

  isMet(marks) {
    return this.possible(marks).length === this.value;
  }

  *plainlyUnshaded(marks) {
    if (this.isMet(marks)) yield { number: this.cell, cells: this.possible(marks), why: "needs all that it can see" };
  }

  inspect(marks) {
    const cells = this.possible(marks);
    const sure = this.isMet(marks) ? cells.length : this.sure(marks).length;
    const more = sure < cells.length ? `, and could still see up to ${cells.length}` : "";
    return { cells, words: `${this.rules.numberName(this.cell)} already sees ${sure}${more}` };
  }
}
