// A hint while it is on the board. It stays as the player follows it by hand.

import { OPEN, SHADED, UNSHADED } from "#web/marks.js";

export class Hint {
  // `marks` are those to make and `ghosts` those to show faintly, as [cell, mark] pairs. `grounds` are lit.
  // The `message` gives the reason, after the name of its `technique`, and
  // `countsOn` the unmarked cells that it takes for known.
  constructor(game, step) {
    Object.assign(this, { game, grounds: [], ghosts: [] }, step);
    this.shown = [...this.grounds, ...this.ghosts.map(([cell]) => cell)];
    this.free = new Set([
      ...this.shown.filter((cell) => game.marks[cell] === OPEN),
      ...this.marks.map(([cell]) => cell),
    ]);
  }

  // The marks that are still to be made. A wrong one may be mended as well as cleared.
  get left() {
    const { marks, answer } = this.game;
    return this.marks.filter(([cell, mark]) => marks[cell] !== mark && marks[cell] !== answer[cell]);
  }

  get outlined() {
    return this.left.map(([cell]) => cell);
  }

  // All that there is to see, with what matters most last.
  get cells() {
    return [...this.shown, ...this.outlined.reverse()];
  }

  get flags() {
    const ghosts = (wanted) =>
      this.ghosts.filter(([cell, mark]) => mark === wanted && this.game.marks[cell] === OPEN).map(([cell]) => cell);
    return {
      hinted: this.outlined,
      ground: this.grounds,
      "ghost-shaded": ghosts(SHADED),
      "ghost-unshaded": ghosts(UNSHADED),
    };
  }

  // Whether it stays after these cells have changed.
  outlasts(cells) {
    return this.left.length > 0 && cells.every((cell) => this.free.has(cell) || !this.game.rules.canShade(cell));
  }
}
