// The rule that each number counts its shaded neighbours, but for exactly one in the room's `cells`.

import { Constraint, HAS_ALL } from "#play/constraints/constraint.js";
import { FALSE, TRUE } from "#web/marks.js";

export class LiarRoom extends Constraint {
  tapHelp = "Tap a number to ring it as true, and again to strike it as false.";
  metHelp = "it is true as things stand and another in its room may still be the false one";
  numbers = this.cells.filter((cell) => this.rules.hasNumber(cell));

  missing(marks, cell) {
    return this.rules.clues[cell] - this.rules.shadedAmong(marks, this.rules.neighbours[cell]);
  }

  openBeside(marks, cell) {
    return this.rules.openAmong(marks, this.rules.neighbours[cell]);
  }

  truthOf(marks, cell) {
    return this.missing(marks, cell) === 0;
  }

  mustBeTrue(marks, cell) {
    return this.truthOf(marks, cell) && !this.openBeside(marks, cell);
  }

  mustBeFalse(marks, cell) {
    const missing = this.missing(marks, cell);
    return missing < 0 || missing > this.openBeside(marks, cell);
  }

  liars(marks) {
    return this.numbers.filter((cell) => marks[cell] === FALSE || this.mustBeFalse(marks, cell));
  }

  *problems(marks) {
    const { rules, cells, numbers } = this;
    const [liars, place] = [this.liars(marks), `the room at ${rules.name(cells[0])}`];
    if (liars.length > 1) {
      yield { rule: "many-liars", cells: liars, words: `${place} has ${liars.length} false numbers` };
    } else if (numbers.every((cell) => marks[cell] === TRUE || this.mustBeTrue(marks, cell))) {
      yield { rule: "no-liar", cells, words: `${place} has no false number` };
    }
    for (const cell of numbers) {
      if (marks[cell] === TRUE && this.mustBeFalse(marks, cell)) {
        yield { rule: "note", cells: [cell], words: `${rules.numberName(cell)} is ringed, but cannot be true` };
      } else if (marks[cell] === FALSE && this.mustBeTrue(marks, cell)) {
        yield { rule: "note", cells: [cell], words: `${rules.numberName(cell)} is struck, but is true` };
      }
    }
  }

  isMet(marks, cell) {
    const isDone = this.rules.clues[cell] > 0 ? this.truthOf(marks, cell) : this.mustBeTrue(marks, cell);
    const mayLie = (other) => other !== cell && !this.truthOf(marks, other);
    return isDone && marks[cell] !== FALSE && this.numbers.some(mayLie);
  }

  *plainlyUnshaded(marks) {
    const [liar] = this.liars(marks);
    const isTrue = liar === undefined ? "is ringed" : `is true (${this.rules.numberName(liar)} being false)`;
    for (const number of this.numbers) {
      if ((liar === undefined ? marks[number] === TRUE : number !== liar) && this.truthOf(marks, number)) {
        yield { number, cells: this.rules.neighbours[number], why: `${isTrue} and ${HAS_ALL}` };
      }
    }
  }
}
