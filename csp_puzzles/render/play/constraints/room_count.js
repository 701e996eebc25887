// The rule that a number is how many of its room's `cells` are shaded.

import { Constraint, HAS_ALL } from "#play/constraints/constraint.js";

export class RoomCount extends Constraint {
  metHelp = "its room has that many shaded cells";
  numbers = this.cells.filter((cell) => this.rules.hasNumber(cell));

  missing(marks, number) {
    return this.rules.clues[number] - this.rules.shadedAmong(marks, this.cells);
  }

  *problems(marks) {
    const { rules, cells } = this;
    for (const number of this.numbers) {
      const [missing, open] = [this.missing(marks, number), rules.openAmong(marks, cells)];
      if (missing < 0 || missing > open) {
        const how = missing < 0 ? "has too many" : open ? "cannot get enough" : "has too few";
        yield { rule: "count", cells, words: `the room of ${rules.numberName(number)} ${how} shaded cells` };
      }
    }
  }

  isMet(marks, number) {
    return this.missing(marks, number) === 0;
  }

  *plainlyUnshaded(marks) {
    for (const number of this.numbers) if (this.isMet(marks, number)) yield { number, cells: this.cells, why: HAS_ALL };
  }
}
