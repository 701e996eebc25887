// The rule that two `rooms` share at most one door: one of the `pairs` with both its cells unshaded.

import { Constraint } from "#play/constraints/constraint.js";

export class OneDoor extends Constraint {
  *problems(marks) {
    const doors = this.pairs.filter((pair) => pair.every((cell) => this.rules.isUnshaded(marks, cell)));
    if (doors.length > 1) {
      yield { rule: this.rule, cells: doors.flat(), words: `${this.rooms} share ${doors.length} doors` };
    }
  }
}
