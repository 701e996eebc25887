import { GENRES, Rules } from "#play/rules.js";
import { FALSE, OPEN, SHADED, TRUE, UNSHADED } from "#web/marks.js";

GENRES.usowan = class extends Rules {
  help =
    "Tap a number to ring it as true, and again to strike it as false. " +
    "It turns grey when it is true as things stand, and another in its room may still be the false one.";

  numbersIn(room) {
    return room.filter((cell) => this.hasNumber(cell));
  }

  isTrueNow(marks, cell) {
    return this.shadedAmong(marks, this.neighbours[cell]) === this.clues[cell];
  }

  openBeside(marks, cell) {
    return this.neighbours[cell].filter((other) => this.isOpen(marks, other)).length;
  }

  mustBeTrue(marks, cell) {
    return this.isTrueNow(marks, cell) && !this.openBeside(marks, cell);
  }

  mustBeFalse(marks, cell) {
    const missing = this.clues[cell] - this.shadedAmong(marks, this.neighbours[cell]);
    return missing < 0 || missing > this.openBeside(marks, cell);
  }

  cycle(cell) {
    return this.hasNumber(cell) ? [OPEN, TRUE, FALSE] : super.cycle(cell);
  }

  numberMark(answer, cell) {
    if (!this.hasNumber(cell)) return OPEN;
    return this.isTrueNow(answer, cell) ? TRUE : FALSE;
  }

  isMet(marks, cell) {
    const others = this.numbersIn(this.rooms[this.roomOf[cell]]).filter((other) => other !== cell);
    const isDone = this.clues[cell] > 0 ? this.isTrueNow(marks, cell) : this.mustBeTrue(marks, cell);
    return isDone && marks[cell] !== FALSE && others.some((other) => !this.isTrueNow(marks, other));
  }

  plainlyUnshaded(marks) {
    return this.rooms.flatMap((room) => {
      const numbers = this.numbersIn(room);
      const liarIsKnown = numbers.some((cell) => marks[cell] === FALSE || this.mustBeFalse(marks, cell));
      return numbers
        .filter((cell) => (liarIsKnown ? marks[cell] !== FALSE : marks[cell] === TRUE) && this.isTrueNow(marks, cell))
        .flatMap((cell) => this.neighbours[cell].filter((other) => marks[other] !== SHADED));
    });
  }

  *ownProblems(marks) {
    for (const room of this.rooms) {
      const numbers = this.numbersIn(room);
      const liars = numbers.filter((cell) => marks[cell] === FALSE || this.mustBeFalse(marks, cell));
      const place = `The room at ${this.name(room[0])}`;
      if (liars.length > 1) {
        yield { rule: "many-liars", cells: liars, words: `${place} has ${liars.length} false numbers.` };
      } else if (numbers.every((cell) => marks[cell] === TRUE || this.mustBeTrue(marks, cell))) {
        yield { rule: "no-liar", cells: room, words: `${place} has no false number.` };
      }
      for (const cell of numbers) {
        if (marks[cell] === TRUE && this.mustBeFalse(marks, cell)) {
          yield { rule: "note", cells: [cell], words: `${this.numberName(cell)} is ringed, but cannot be true.` };
        } else if (marks[cell] === FALSE && this.mustBeTrue(marks, cell)) {
          yield { rule: "note", cells: [cell], words: `${this.numberName(cell)} is struck, but is true.` };
        }
      }
    }
  }

  // A board that looks finished may lack only a false number, and nothing else would show that.
  warnings(marks) {
    const broken = this.broken(marks);
    if (broken.length || !marks.includes(SHADED)) return broken;
    const asItStands = this.broken(this.cells.map((cell) => (marks[cell] === SHADED ? SHADED : UNSHADED)));
    if (asItStands.some(({ rule }) => rule !== "no-liar")) return [];
    return asItStands.map((problem) => ({ ...problem, words: problem.words.replace(/\.$/, " yet.") }));
  }
};
