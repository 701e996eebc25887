import { GENRES, Rules } from "#play/rules.js";
import { SHADED } from "#web/marks.js";

GENRES.kuromasu = class extends Rules {
  help = "Tap a number to light up what it could see. It turns grey once its lines hold just that many cells.";

  sight(cell, stops) {
    const seen = this.rays[cell].flatMap((ray) => {
      const end = ray.findIndex(stops);
      return end < 0 ? ray : ray.slice(0, end);
    });
    return [cell, ...seen];
  }

  // The cells that it sees whatever the open ones turn out to be.
  sure(marks, cell) {
    return this.sight(cell, (other) => !this.isUnshaded(marks, other));
  }

  possible(marks, cell) {
    return this.sight(cell, (other) => marks[other] === SHADED);
  }

  isMet(marks, cell) {
    return this.possible(marks, cell).length === this.clues[cell];
  }

  plainlyUnshaded(marks) {
    return this.numbered.filter((cell) => this.isMet(marks, cell)).flatMap((cell) => this.possible(marks, cell));
  }

  inspect(marks, cell) {
    if (this.clues[cell] === null) return null;
    const cells = this.possible(marks, cell);
    const sure = this.isMet(marks, cell) ? cells.length : this.sure(marks, cell).length;
    const more = sure < cells.length ? `, and could still see up to ${cells.length}` : "";
    return { cells, words: `${this.numberName(cell)} already sees ${sure}${more}.` };
  }

  *ownProblems(marks) {
    for (const cell of this.numbered) {
      const tooFew = this.possible(marks, cell).length < this.clues[cell];
      if (tooFew || this.sure(marks, cell).length > this.clues[cell]) {
        const how = tooFew ? "cannot see enough" : "already sees too many";
        yield { rule: "count", cells: [cell], words: `${this.numberName(cell)} ${how} cells.` };
      }
    }
  }
};
