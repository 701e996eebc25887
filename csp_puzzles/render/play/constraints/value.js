// A stand-in for a rule that is a Python function, which the page cannot run. It knows only the rule's `demand`, so it
// finds nothing broken and is never met. It stands alone, or is a part of a declared clue.

import { Constraint } from "#play/constraints/constraint.js";

export class Value extends Constraint {
  isChecked = false;

  holds() {
    return false;
  }

  words() {
    return this.demand;
  }
}
