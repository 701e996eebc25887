// The base class of the rules that measure something on the board, and allow the values in `spans`.
//
// A value never falls when another cell joins in. So the cells that surely count and those that still may count bound
// it, and the rule is broken once no allowed value lies within those bounds.

import { Constraint } from "#play/constraints/constraint.js";

// A subclass has three methods that each take the marks and return a measurement, { value, cells }: `least`, `most`,
// and `current`, which is the one that stands if nothing more is shaded.
export class Measure extends Constraint {
  holds(marks) {
    const { value } = this.current(marks);
    return this.allowsAny(value, value);
  }

  counted(marks) {
    return this.current(marks).cells;
  }

  words(marks) {
    return `${this.demand}, ${this.holds(marks) ? "and" : "but"} has ${this.current(marks).value} as things stand`;
  }

  // Say what is wrong with a value that lies within these bounds.
  faultWords(least, most) {
    if (least === most) return `${this.demand}, but has ${least}`;
    if (!this.allowsAny(least, Infinity)) return `${this.demand}, but already has ${least}`;
    if (!this.allowsAny(0, most)) return `${this.demand}, but can have at most ${most}`;
    return `${this.demand}, but has at least ${least} and can have at most ${most}`;
  }

  blamed(measurement) {
    return measurement.cells;
  }

  *problems(marks) {
    const [least, most] = [this.least(marks), this.most(marks)];
    if (this.allowsAny(least.value, most.value)) return;
    const cells = this.blamed(this.allowsAny(least.value, Infinity) ? most : least);
    yield { rule: this.rule, cells, words: this.faultWords(least.value, most.value) };
  }
}
