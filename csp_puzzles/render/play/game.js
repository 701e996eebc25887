// One puzzle's marks and their history. Progress is stored as { version, marks, cleared }, a character a cell.

import { Rules } from "#play/rules.js";
import { store } from "#play/store.js";
import { FALSE, OPEN, SHADED, TRUE, UNSHADED } from "#web/marks.js";

const PROGRESS_VERSION = 1;

export function savedMarks(puzzle, field = "marks") {
  const marks = store.read(puzzle.key)?.[field];
  return typeof marks === "string" && marks.length === puzzle.clues.length ? marks : null;
}

export function isSolved(puzzle, marks) {
  const count = marks.split(SHADED).length - 1;
  return count === puzzle.answer.length && puzzle.answer.every((cell) => marks[cell] === SHADED);
}

export class Game {
  constructor(puzzle) {
    const rules = new Rules(puzzle);
    const blank = OPEN.repeat(puzzle.clues.length);
    // A move is a list of [cell, before, after], so undoing it leaves alone what another tab has played.
    Object.assign(this, { puzzle, rules, blank, marks: blank, past: [], future: [], saved: true });
    const shaded = new Set(puzzle.answer);
    const shading = rules.cells.map((cell) => (shaded.has(cell) ? SHADED : UNSHADED));
    this.answer = shading.map((mark, cell) => (rules.canShade(cell) ? mark : rules.numberMark(shading, cell)));
    this.catchUp();
    const cleared = this.marks === blank && savedMarks(puzzle, "cleared");
    if (cleared) this.past.push(this.clearing(cleared));
  }

  get solved() {
    return isSolved(this.puzzle, this.marks);
  }

  get canUndoRestart() {
    return this.marks === this.blank && this.past.at(-1)?.isRestart;
  }

  // Another tab may have played on.
  catchUp() {
    if (this.saved) this.marks = savedMarks(this.puzzle) ?? this.marks;
  }

  // The marks that taps on this cell go through.
  cycle(cell) {
    if (this.rules.canShade(cell)) return [OPEN, SHADED, UNSHADED];
    return this.answer[cell] === OPEN ? [OPEN] : [OPEN, TRUE, FALSE];
  }

  nextMark(cell, step = 1) {
    const cycle = this.cycle(cell);
    return cycle.at((cycle.indexOf(this.marks[cell]) + step) % cycle.length);
  }

  // Takes [cell, mark] pairs, and returns the cells that changed. `joins` makes it a part of the last move.
  play(wanted, joins = false) {
    this.catchUp();
    const move = wanted.map(([cell, mark]) => [cell, this.marks[cell], mark]).filter(([, from, to]) => from !== to);
    if (!move.length) return [];
    this.past.push(joins ? [...(this.past.pop() ?? []), ...move] : move);
    this.future = [];
    return this.apply(move);
  }

  restart() {
    this.catchUp();
    if (this.marks === this.blank) return [];
    const move = this.clearing(this.marks);
    this.past.push(move);
    this.future = [];
    return this.apply(move);
  }

  clearing(marks) {
    const move = [...marks].map((mark, cell) => [cell, mark, OPEN]).filter(([, mark]) => mark !== OPEN);
    return Object.assign(move, { isRestart: true });
  }

  undo() {
    if (!this.past.length) return [];
    this.future.push(this.past.pop());
    return this.apply(this.future.at(-1).map(([cell, before, after]) => [cell, after, before]));
  }

  redo() {
    if (!this.future.length) return [];
    this.past.push(this.future.pop());
    return this.apply(this.past.at(-1));
  }

  apply(move) {
    this.catchUp();
    const marks = [...this.marks];
    const possible = move.filter(([cell, before]) => marks[cell] === before);
    for (const [cell, , after] of possible) marks[cell] = after;
    // What a restart clears is stored too, so that Undo brings it back even after a reload.
    const cleared = move.isRestart ? this.marks : undefined;
    this.marks = marks.join("");
    this.saved = store.write(this.puzzle.key, { version: PROGRESS_VERSION, marks: this.marks, cleared });
    return possible.map(([cell]) => cell);
  }
}
