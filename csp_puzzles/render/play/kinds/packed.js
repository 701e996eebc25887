import { GENRES, Rules } from "#play/rules.js";
import { SHADED } from "#web/marks.js";

GENRES.heyawake = class extends Rules {
  help = "A numbered cell is marked like any other. A number turns grey once its room has that many shaded cells.";

  roomAt(cell) {
    return this.rooms[this.roomOf[cell]];
  }

  isMet(marks, cell) {
    return this.shadedAmong(marks, this.roomAt(cell)) === this.clues[cell];
  }

  plainlyUnshaded(marks) {
    const full = this.numbered.filter((cell) => this.isMet(marks, cell));
    return full.flatMap((cell) => this.roomAt(cell)).filter((cell) => marks[cell] !== SHADED);
  }

  *ownProblems(marks) {
    for (const cell of this.numbered) {
      const room = this.roomAt(cell);
      const missing = this.clues[cell] - this.shadedAmong(marks, room);
      if (missing < 0 || missing > room.filter((other) => this.isOpen(marks, other)).length) {
        const how = missing < 0 ? "has too many shaded cells" : "has no room for enough shaded cells";
        yield { rule: "count", cells: room, words: `${this.numberName(cell)} ${how}.` };
      }
    }
    for (const line of [...this.rows, ...this.columns]) {
      const borders = [...line.keys()].filter((at) => at && this.roomOf[line[at]] !== this.roomOf[line[at - 1]]);
      for (const cells of borders.slice(1).map((second, first) => line.slice(borders[first] - 1, second + 1))) {
        if (cells.every((cell) => this.isUnshaded(marks, cell))) {
          yield { rule: "long-run", cells, words: `The run from ${this.name(cells[0])} crosses two room borders.` };
        }
      }
    }
  }
};
