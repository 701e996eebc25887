// A printed board's geometry, clues and rooms, as Python's `board_data` gives them. A cell is its index in reading
// order.

export class Grid {
  constructor(data) {
    const { clues, width } = data;
    this.print(data);
    this.cells = [...clues.keys()];
    this.rays = this.cells.map((cell) => this.raysFrom(cell));
    this.neighbours = this.rays.map((rays) => rays.flatMap((ray) => ray.slice(0, 1)));
    this.diagonals = this.cells.map((cell) => this.diagonalsOf(cell));
    this.rows = this.cells.filter((cell) => cell % width === 0).map((cell) => [cell, ...this.rays[cell][1]]);
    this.height = this.rows.length;
  }

  // Take the clues and the rooms from this data. A later call must be for a board of the same size.
  print({ clues, width, rooms, looseBorders, shadesNumbers, alwaysShadesNumbers, hasCircles }) {
    Object.assign(this, { clues, width, looseBorders, shadesNumbers, alwaysShadesNumbers, hasCircles, roomOf: rooms });
  }

  // Return whether a border that ends inside a room stands between two neighbours, the earlier first.
  hasLooseBorder(one, other) {
    return this.looseBorders.some(([a, b]) => a === one && b === other);
  }

  hasBorder(one, other) {
    return this.roomOf?.[one] !== this.roomOf?.[other] || this.hasLooseBorder(one, other);
  }

  // Return the cells to the left, to the right, above and below, each with the nearest first.
  raysFrom(cell) {
    const { width } = this;
    const [row, col, height] = [Math.floor(cell / width), cell % width, this.clues.length / width];
    const ray = (length, step) => Array.from({ length }, (_, distance) => cell + step * (distance + 1));
    return [ray(col, -1), ray(width - col - 1, 1), ray(row, -width), ray(height - row - 1, width)];
  }

  // Return the cells that touch this one at a corner.
  diagonalsOf(cell) {
    const [, , above, below] = this.rays[cell];
    const beside = (other) => this.neighbours[other].filter((each) => this.isSameRow(each, other));
    return [...above.slice(0, 1), ...below.slice(0, 1)].flatMap(beside);
  }

  isSameRow(one, other) {
    return Math.floor(one / this.width) === Math.floor(other / this.width);
  }

  // Split these cells into the groups that join by edges.
  regions(cells) {
    const left = new Set(cells);
    const regions = [];
    for (const start of left) {
      const region = [start];
      left.delete(start);
      for (const cell of region) region.push(...this.neighbours[cell].filter((other) => left.delete(other)));
      regions.push(region);
    }
    return regions;
  }

  name(cell) {
    return `r${Math.floor(cell / this.width) + 1}c${(cell % this.width) + 1}`;
  }

  names(cells) {
    return new Intl.ListFormat("en-GB").format(cells.map((cell) => this.name(cell)));
  }

  // A `?` does not count as a number.
  hasNumber(cell) {
    return /^\d/.test(this.clues[cell]);
  }

  // Return a clue's number and its arrow, as in ["3", "↑"]. Either may be empty.
  clueParts(cell) {
    return /^([\d?]*)(.?)$/.exec(this.clues[cell] ?? "").slice(1);
  }

  isAlwaysShaded(cell) {
    return this.alwaysShadesNumbers && this.clues[cell] !== null;
  }

  // Return whether the cell is always shaded and holds a `?`, which is drawn as a black cell with nothing in it.
  isBareBlack(cell) {
    return this.alwaysShadesNumbers && this.clues[cell] === "?";
  }

  // Return whether it is for a solver to shade this cell or not. Otherwise its number settles that.
  canShade(cell) {
    return this.clues[cell] === null || (this.shadesNumbers && !this.alwaysShadesNumbers);
  }
}
