// The rule that no number stands twice among the unshaded `cells` of a row or a column.

import { Constraint } from "#play/constraints/constraint.js";

export class AllDifferent extends Constraint {
  *problems(marks) {
    const { rules } = this;
    const shown = this.cells.filter((cell) => rules.hasNumber(cell) && rules.isUnshaded(marks, cell));
    for (const value of new Set(shown.map((cell) => rules.clues[cell]))) {
      const cells = shown.filter((cell) => rules.clues[cell] === value);
      if (cells.length > 1) {
        yield { rule: "repeat", cells, words: `${rules.numberName(cells[0])} is repeated at ${rules.name(cells[1])}` };
      }
    }
  }
}
