import { GENRES, Rules } from "#play/rules.js";

GENRES.hitori = class extends Rules {
  *ownProblems(marks) {
    for (const line of [...this.rows, ...this.columns]) {
      const shown = line.filter((cell) => this.hasNumber(cell) && this.isUnshaded(marks, cell));
      for (const value of new Set(shown.map((cell) => this.clues[cell]))) {
        const cells = shown.filter((cell) => this.clues[cell] === value);
        if (cells.length > 1) {
          yield { rule: "repeat", cells, words: `${this.numberName(cells[0])} is repeated at ${this.name(cells[1])}.` };
        }
      }
    }
  }
};
