// The rule on how many unshaded cells a `cell` sees along its `rays`, itself included. A shaded cell sees none.

import { Measure } from "#play/constraints/measure.js";
import { SHADED } from "#web/marks.js";

// It stands alone, or is a part of the declared clue at `number`.
export class Sees extends Measure {
  sight(stops) {
    if (stops(this.cell)) return { value: 0, cells: [this.cell] };
    const seen = this.rays.flatMap((ray) => {
      const end = ray.findIndex(stops);
      return end < 0 ? ray : ray.slice(0, end);
    });
    return { value: 1 + seen.length, cells: [this.cell, ...seen] };
  }

  least(marks) {
    return this.sight((cell) => !this.rules.isUnshaded(marks, cell));
  }

  most(marks) {
    return this.sight((cell) => marks[cell] === SHADED);
  }

  current(marks) {
    return this.most(marks);
  }

  blamed() {
    return [this.cell];
  }

  *plainlyUnshaded(marks) {
    const { value, cells } = this.most(marks);
    if (this.number !== undefined && value && this.holds(marks) && !this.allowsAny(0, value - 1)) {
      yield { number: this.number, cells, why: "needs all that it can see" };
    }
  }
}

// A plain sight number, which allows only its own value and looks along the rays of the board.
export class Sight extends Sees {
  tapHelp = "Tap a number to light up what it could see.";
  metHelp = "its lines hold just that many cells";
  rule = "count";
  number = this.cell;
  numbers = [this.cell];
  rays = this.rules.rays[this.cell];
  value = this.rules.clues[this.cell];
  spans = [this.rules.hasNumber(this.cell) ? [this.value, this.value] : [0, Infinity]];

  faultWords(_least, most) {
    return `${this.rules.numberName(this.cell)} sees too ${most < this.value ? "few" : "many"} cells`;
  }

  isMet(marks) {
    return this.most(marks).value === this.value;
  }

  inspect(marks) {
    const { value, cells } = this.most(marks);
    const sure = this.isMet(marks) ? value : this.least(marks).value;
    const more = sure < value ? `, and could still see up to ${value}` : "";
    return { cells, words: `${this.rules.numberName(this.cell)} already sees ${sure}${more}` };
  }
}
