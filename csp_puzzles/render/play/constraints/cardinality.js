// The two declared rules on how many cells are shaded. Each stands alone, or is a part of the declared clue at
// `number`.

import { Constraint, HAS_ALL } from "#play/constraints/constraint.js";
import { SHADED } from "#web/marks.js";

// The count of shaded cells `among` lies in one of the `spans`, `when` each [cell, isShaded] is so.
export class Count extends Constraint {
  cells = [...this.among, ...this.when.map(([cell]) => cell)];

  isKnown(marks, cell, asShaded) {
    return asShaded ? marks[cell] === SHADED : this.rules.isUnshaded(marks, cell);
  }

  isInForce(marks) {
    return this.when.every(([cell, isShaded]) => this.isKnown(marks, cell, isShaded));
  }

  isVoid(marks) {
    return this.when.some(([cell, isShaded]) => this.isKnown(marks, cell, !isShaded));
  }

  // Return whether it would hold if nothing more were shaded.
  holds(marks) {
    const has = this.rules.shadedAmong(marks, this.among);
    return this.when.some(([cell, isShaded]) => (marks[cell] === SHADED) !== isShaded) || this.allowsAny(has, has);
  }

  words(marks, but = "and") {
    const state = ([cell, isShaded]) =>
      `${cell === this.number ? "" : `${this.rules.name(cell)} is `}${isShaded ? "shaded" : "unshaded"}`;
    const when = this.when.length ? `when ${this.when.map(state).join(" and ")}, ` : "";
    return `${when}${this.demand}, ${but} has ${this.rules.shadedAmong(marks, this.among)}`;
  }

  *problems(marks) {
    const [has, open] = [this.rules.shadedAmong(marks, this.among), this.rules.openAmong(marks, this.among)];
    if (this.allowsAny(has, has + open) || !this.isInForce(marks)) return;
    const room = open && this.allowsAny(has, Infinity) ? ` and room for only ${open} more` : "";
    yield { rule: this.rule, cells: this.cells, words: this.fault ?? this.words(marks, "but") + room };
  }

  *plainlyUnshaded(marks) {
    const isFull = !this.allowsAny(this.rules.shadedAmong(marks, this.among) + 1, Infinity);
    if (this.number !== undefined && isFull && this.isInForce(marks)) {
      yield { number: this.number, cells: this.among, why: HAS_ALL };
    }
  }
}

// The two cells `among` are both shaded, or neither is.
export class Same extends Constraint {
  // Return whether it would hold if nothing more were shaded.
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
