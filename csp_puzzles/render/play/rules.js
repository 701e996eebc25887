// The rules, for a board that may be only partly filled in. Cells are indices in reading order.

const OPEN = ".", SHADED = "#", UNSHADED = "o", TRUE = "t", FALSE = "f";

class Rules {
  constructor(puzzle) {
    Object.assign(this, { clues: puzzle.clues, width: puzzle.width, roomOf: puzzle.rooms });
    this.cells = [...this.clues.keys()];
    this.numbered = this.cells.filter((cell) => typeof this.clues[cell] === "number");
    this.rays = this.cells.map((cell) => this.raysFrom(cell));
    this.neighbours = this.rays.map((rays) => rays.flatMap((ray) => ray.slice(0, 1)));
    this.rooms = [];
    this.roomOf?.forEach((room, cell) => (this.rooms[room] ??= []).push(cell));
  }

  raysFrom(cell) {
    const col = cell % this.width, row = (cell - col) / this.width, height = this.clues.length / this.width;
    const ray = (length, step) => Array.from({ length }, (_, distance) => cell + step * (distance + 1));
    return [ray(col, -1), ray(this.width - col - 1, 1), ray(row, -this.width), ray(height - row - 1, this.width)];
  }

  name(cell) {
    return `r${Math.floor(cell / this.width) + 1}c${(cell % this.width) + 1}`;
  }

  isOpen(marks, cell) {
    return marks[cell] === OPEN && this.clues[cell] === null;
  }

  // The cells that a Kuromasu number sees, up to the first that `stops` it.
  sight(marks, cell, stops = (other) => marks[other] === SHADED) {
    const seen = this.rays[cell].flatMap((ray) => {
      const end = ray.findIndex(stops);
      return end < 0 ? ray : ray.slice(0, end);
    });
    return [cell, ...seen];
  }

  // The least and the most that a number could still count, and what it counts if no more is shaded.
  count(marks, cell) {
    if (this.roomOf) {
      const now = this.neighbours[cell].filter((other) => marks[other] === SHADED).length;
      return { now, least: now, most: now + this.neighbours[cell].filter((other) => this.isOpen(marks, other)).length };
    }
    const now = this.sight(marks, cell).length;
    const sure = this.sight(marks, cell, (other) => marks[other] === SHADED || this.isOpen(marks, other));
    return { now, least: sure.length, most: now };
  }

  isMet(marks, cell) {
    if (typeof this.clues[cell] !== "number" || marks[cell] === FALSE) return false;
    const { now, least, most } = this.count(marks, cell);
    return now === this.clues[cell] && (now > 0 || least === most);
  }

  canBeTrue(marks, cell) {
    const { least, most } = this.count(marks, cell);
    return least <= this.clues[cell] && this.clues[cell] <= most;
  }

  // What is already broken, however the open cells are filled in: { rule, cells, words }.
  broken(marks) {
    return [...this.touching(marks), ...this.pockets(marks), ...(this.roomOf ? this.liars(marks) : this.sights(marks))];
  }

  *touching(marks) {
    for (const cell of this.cells.filter((each) => marks[each] === SHADED)) {
      for (const other of this.neighbours[cell].filter((each) => each > cell && marks[each] === SHADED)) {
        yield { rule: "adjacent", cells: [cell, other], words: `Shaded cells touch at ${this.name(cell)}.` };
      }
    }
  }

  *pockets(marks) {
    const left = new Set(this.cells.filter((cell) => marks[cell] !== SHADED)), regions = [];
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

  *sights(marks) {
    for (const cell of this.numbered.filter((each) => !this.canBeTrue(marks, each))) {
      const how = this.count(marks, cell).most < this.clues[cell] ? "few" : "many";
      yield { rule: "count", cells: [cell], words: `The ${this.clues[cell]} at ${this.name(cell)} sees too ${how} cells.` };
    }
  }

  *liars(marks) {
    for (const room of this.rooms) {
      const numbers = room.filter((cell) => typeof this.clues[cell] === "number");
      const liars = numbers.filter((cell) => !this.canBeTrue(marks, cell));
      const settled = (cell) => !this.neighbours[cell].some((other) => this.isOpen(marks, other));
      const place = `The room at ${this.name(room[0])}`;
      if (liars.length > 1) {
        yield { rule: "many-liars", cells: liars, words: `${place} has ${liars.length} false numbers.` };
      } else if (!liars.length && numbers.every(settled)) {
        yield { rule: "no-liar", cells: room, words: `${place} has no false number.` };
      }
    }
  }
}
