// The shared rules, for a board that may be only partly filled in. Cells are indices in reading order.
// A genre extends `Rules` in its own folder, and enters the class in `GENRES`.

export const OPEN = ".";
export const SHADED = "#";
export const UNSHADED = "o";
export const TRUE = "t";
export const FALSE = "f";

export const GENRES = {};

export class Rules {
  // What a tap on a number does, and what grey means.
  help = "";

  constructor({ clues, width, rooms, shadesNumbers }) {
    Object.assign(this, { clues, width, shadesNumbers, roomOf: rooms });
    this.cells = [...clues.keys()];
    this.numbered = this.cells.filter((cell) => this.hasNumber(cell));
    this.rays = this.cells.map((cell) => this.raysFrom(cell));
    this.neighbours = this.rays.map((rays) => rays.flatMap((ray) => ray.slice(0, 1)));
    this.rows = this.cells.filter((cell) => cell % width === 0).map((cell) => [cell, ...this.rays[cell][1]]);
    this.columns = this.rows[0].map((cell) => [cell, ...this.rays[cell][3]]);
    this.rooms = [];
    for (const [cell, room] of (rooms ?? []).entries()) {
      this.rooms[room] ??= [];
      this.rooms[room].push(cell);
    }
  }

  // Left, right, up and down, nearest first.
  raysFrom(cell) {
    const { width } = this;
    const [row, col, height] = [Math.floor(cell / width), cell % width, this.clues.length / width];
    const ray = (length, step) => Array.from({ length }, (_, distance) => cell + step * (distance + 1));
    return [ray(col, -1), ray(width - col - 1, 1), ray(row, -width), ray(height - row - 1, width)];
  }

  name(cell) {
    return `r${Math.floor(cell / this.width) + 1}c${(cell % this.width) + 1}`;
  }

  numberName(cell) {
    return `The ${this.clues[cell]} at ${this.name(cell)}`;
  }

  hasNumber(cell) {
    return typeof this.clues[cell] === "number";
  }

  canShade(cell) {
    return this.shadesNumbers || this.clues[cell] === null;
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
