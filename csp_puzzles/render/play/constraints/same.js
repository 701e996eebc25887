// The two cells `among` are both shaded, or neither is. It stands alone, or is a part of a clue.

import { Unit } from "#play/constraints/constraint.js";

export class Same extends Unit {
  when = [];

  isVoid() {
    return false;
  }

  // With nothing more shaded.
  holds(marks) {
    return this.rules.shadedAmong(marks, this.among) !== 1;
  }

  words() {
    return this.demand;
  }

  *problems(marks) {
    if (!this.holds(marks) && !this.rules.openAmong(marks, this.among)) {
      yield { rule: this.rule, cells: this.among, words: `${this.demand}, but only one is shaded` };
    }
  }
}
