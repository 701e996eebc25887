// The shared rules, for a board that may be only partly filled in.
// A genre extends `Rules` in its own folder, and enters the class in `GENRES`.

import { Grid } from "#web/grid.js";
import { OPEN, SHADED, UNSHADED } from "#web/marks.js";

export const GENRES = {};

export class Rules extends Grid {
  // What a tap on a number does, and what grey means.
  help = "";

  constructor(puzzle) {
    super(puzzle);
    this.numbered = this.cells.filter((cell) => this.hasNumber(cell));
  }

  numberName(cell) {
    return `The ${this.clues[cell]} at ${this.name(cell)}`;
  }

  // Whether it may yet be shaded. Dots are optional, so a cell beside a shaded one counts as having one.
  isOpen(marks, cell) {
    return marks[cell] === OPEN && this.canShade(cell) && !this.shadedAmong(marks, this.neighbours[cell]);
  }

  isUnshaded(marks, cell) {
    return marks[cell] !== SHADED && !this.isOpen(marks, cell);
  }

  shadedAmong(marks, cells) {
    return cells.filter((cell) => marks[cell] === SHADED).length;
  }

  // The marks that taps on this cell go through.
  cycle(cell) {
    return this.canShade(cell) ? [OPEN, SHADED, UNSHADED] : [OPEN];
  }

  // The right mark for a cell that cannot be shaded.
  numberMark(_answer, _cell) {
    return OPEN;
  }

  // Whether a number is shown in grey, as done.
  isMet(_marks, _cell) {
    return false;
  }

  // Cells that the genre's numbers plainly keep unshaded, if the marks are right.
  plainlyUnshaded(_marks) {
    return [];
  }

  // What a tap on a number shows: { cells, words }, if anything.
  inspect(_marks, _cell) {
    return null;
  }

  // What is already broken, however the open cells are filled in: { rule, cells, words }.
  broken(marks) {
    return [...this.touching(marks), ...this.pockets(marks), ...this.ownProblems(marks)];
  }

  // What a player is warned of.
  warnings(marks) {
    return this.broken(marks);
  }

  *touching(marks) {
    for (const cell of this.cells.filter((each) => marks[each] === SHADED)) {
      for (const other of this.neighbours[cell].filter((each) => each > cell && marks[each] === SHADED)) {
        yield { rule: "adjacent", cells: [cell, other], words: `Shaded cells touch at ${this.name(cell)}.` };
      }
    }
  }

  *pockets(marks) {
    const left = new Set(this.cells.filter((cell) => marks[cell] !== SHADED));
    const regions = [];
    for (const start of left) {
      const region = [start];
      left.delete(start);
      for (const cell of region) region.push(...this.neighbours[cell].filter((other) => left.delete(other)));
      regions.push(region);
    }
    for (const cells of regions.sort((a, b) => b.length - a.length).slice(1)) {
      yield { rule: "disconnected", cells, words: `Unshaded cells are sealed off at ${this.name(cells[0])}.` };
    }
  }
}
