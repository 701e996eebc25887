// A printed board, from `board_data`: its geometry, clues and rooms. Cells are indices in reading order.

export class Grid {
  constructor(data) {
    const { clues, width } = data;
    this.print(data);
    this.cells = [...clues.keys()];
    this.rays = this.cells.map((cell) => this.raysFrom(cell));
    this.neighbours = this.rays.map((rays) => rays.flatMap((ray) => ray.slice(0, 1)));
    this.rows = this.cells.filter((cell) => cell % width === 0).map((cell) => [cell, ...this.rays[cell][1]]);
    this.height = this.rows.length;
  }

  // Again only for a board of the same size.
  print({ clues, width, rooms, shadesNumbers }) {
    Object.assign(this, { clues, width, shadesNumbers, roomOf: rooms });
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

  names(cells) {
    return new Intl.ListFormat("en-GB").format(cells.map((cell) => this.name(cell)));
  }

  // A `?` has none.
  hasNumber(cell) {
    return /^\d/.test(this.clues[cell]);
  }

  // As in ["3", "↑"]. Either may be empty.
  clueParts(cell) {
    return /^([\d?]*)(.?)$/.exec(this.clues[cell] ?? "").slice(1);
  }

  canShade(cell) {
    return this.shadesNumbers || this.clues[cell] === null;
  }
}
