// One puzzle's marks, history and hints, and their place in the browser's storage.

const store = {
  // A browser may refuse storage; the game then works without it.
  read(key) {
    try {
      return JSON.parse(localStorage.getItem(`csp-puzzles:${key}`));
    } catch {
      return null;
    }
  },
  write(key, value) {
    try {
      localStorage.setItem(`csp-puzzles:${key}`, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  },
};

const PROGRESS_VERSION = 1;

function savedMarks(puzzle) {
  const marks = store.read(puzzle.key)?.marks;
  const usable = typeof marks === "string" && marks.length === puzzle.clues.length;
  return usable ? marks : OPEN.repeat(puzzle.clues.length);
}

function isSolved(puzzle, marks) {
  return puzzle.answer.every((cell) => marks[cell] === SHADED) && marks.split(SHADED).length - 1 === puzzle.answer.length;
}

class Game {
  constructor(puzzle) {
    Object.assign(this, { puzzle, rules: new Rules(puzzle), marks: savedMarks(puzzle), past: [], future: [], saved: true });
    const shaded = new Set(puzzle.answer);
    this.answer = puzzle.clues.map((clue, cell) => (shaded.has(cell) ? SHADED : clue === null ? UNSHADED : OPEN));
    for (const cell of puzzle.rooms ? this.rules.numbered : []) {
      this.answer[cell] = this.rules.canBeTrue(this.answer, cell) ? TRUE : FALSE;
    }
  }

  get solved() {
    return isSolved(this.puzzle, this.marks);
  }

  // The marks that taps on this cell go through.
  cycle(cell) {
    const clue = this.puzzle.clues[cell];
    if (clue === null) return [OPEN, SHADED, UNSHADED];
    return this.puzzle.rooms && clue !== "?" ? [OPEN, TRUE, FALSE] : [OPEN];
  }

  tap(cell) {
    const cycle = this.cycle(cell);
    this.mark(cell, cycle[(cycle.indexOf(this.marks[cell]) + 1) % cycle.length]);
  }

  mark(cell, mark) {
    this.play(this.marks.slice(0, cell) + mark + this.marks.slice(cell + 1));
  }

  restart() {
    this.play(OPEN.repeat(this.marks.length));
  }

  play(marks) {
    if (marks === this.marks) return;
    this.past.push(this.marks);
    this.future = [];
    this.keep(marks);
  }

  undo() {
    this.step(this.past, this.future);
  }

  redo() {
    this.step(this.future, this.past);
  }

  step(from, to) {
    if (!from.length) return;
    to.push(this.marks);
    this.keep(from.pop());
  }

  keep(marks) {
    this.marks = marks;
    this.saved = store.write(this.puzzle.key, { version: PROGRESS_VERSION, marks });
  }

  // A wrong cell if there is one, else the next step of reasoning, else a cell of the answer.
  hint() {
    const { marks, answer, rules } = this;
    const wrong = rules.cells.find((cell) => marks[cell] !== OPEN && marks[cell] !== answer[cell]);
    if (wrong !== undefined) return { cell: wrong, words: `The mark at ${rules.name(wrong)} is wrong.` };
    const step = this.puzzle.steps.find(([cell]) => marks[cell] === OPEN);
    if (step) return { cell: step[0], mark: step[1] ? SHADED : UNSHADED, words: `${step[2]}.` };
    const cell = this.puzzle.answer.find((each) => marks[each] === OPEN);
    return { cell, mark: SHADED, words: `No short argument is left, so here is a cell: ${rules.name(cell)} is shaded.` };
  }
}
