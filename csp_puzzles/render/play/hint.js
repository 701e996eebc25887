// A hint, while it is on the board. The hint stays as the player follows it by hand.

import { FALSE, OPEN, SHADED, TRUE, UNSHADED } from "#web/marks.js";

const LEFT_OVER = "The outlined marks were made while you followed the hint, and they are wrong. Take them back.";

export class Hint {
  // The step's `marks` are those to make and its `ghosts` those to show faintly, as [cell, mark] pairs. Its `grounds`
  // are lit. Its `message` gives the reason, after the name of its `technique`, and `countsOn` names the unmarked
  // cells that it takes for known. Its `notes` say which numbers are true or false, and are made along with its marks.
  constructor(game, step) {
    Object.assign(this, { game, before: game.marks, grounds: [], ghosts: [], notes: [] }, step);
    this.shown = [...this.grounds, ...this.ghosts.map(([cell]) => cell)];
    // The cells that a player marks in following the hint.
    this.own = new Set([
      ...this.shown.filter((cell) => game.marks[cell] === OPEN),
      ...this.marks.map(([cell]) => cell),
    ]);
  }

  // Return the hint's marks that are still to be made. A wrong mark may be mended as well as cleared.
  left(marks = this.game.marks) {
    return this.marks.filter(([cell, mark]) => marks[cell] !== mark && marks[cell] !== this.game.answer[cell]);
  }

  // Return the cells that were marked wrongly since the hint was given, as they are in following a supposition.
  mistakes(marks = this.game.marks) {
    const { rules, answer } = this.game;
    return rules.cells.filter((cell) => ![OPEN, this.before[cell], answer[cell]].includes(marks[cell]));
  }

  // A hint stands until its marks are made, or the player turns to another part of the board. A new dot or a note on
  // a number never ends it, and nothing does while one of its own cells has a mistake.
  stands(marks = this.game.marks) {
    const { game, before, own } = this;
    const isNote = (cell) => !game.rules.canShade(cell) || (before[cell] === OPEN && marks[cell] === UNSHADED);
    const isElsewhere = (cell) => marks[cell] !== before[cell] && !own.has(cell) && !isNote(cell);
    if (this.mistakes(marks).some((cell) => own.has(cell))) return true;
    return this.left(marks).length > 0 && !game.rules.cells.some(isElsewhere);
  }

  // Return the marks that a second press makes: those of its own that are in view, and the undoing of any mistakes.
  applied(isInView) {
    const seen = this.left().filter(([cell]) => isInView(cell));
    if (this.left().length && !seen.length) return [];
    return [...new Map([...this.mistakes().map((cell) => [cell, this.before[cell]]), ...this.notes, ...seen])];
  }

  get isLeftOver() {
    return !this.left().length && this.stands();
  }

  get words() {
    return this.isLeftOver ? { message: LEFT_OVER } : this;
  }

  get outlined() {
    return this.isLeftOver ? this.mistakes() : this.left().map(([cell]) => cell);
  }

  // All the cells to bring into view, with those that matter most last.
  get cells() {
    return [...this.shown, ...this.outlined.reverse()];
  }

  get flags() {
    if (this.isLeftOver) return { hinted: this.outlined };
    const ghosts = (wanted) =>
      [...this.ghosts, ...this.notes]
        .filter(([cell, mark]) => mark === wanted && this.game.marks[cell] === OPEN)
        .map(([cell]) => cell);
    return {
      hinted: this.outlined,
      ground: this.grounds,
      "ghost-shaded": ghosts(SHADED),
      "ghost-unshaded": ghosts(UNSHADED),
      "ghost-true": ghosts(TRUE),
      "ghost-false": ghosts(FALSE),
    };
  }
}
