// One puzzle's marks and their history.
//
// Progress is stored as { version, marks, cleared, displaced }, where a game is a string with a character for each
// cell. `cleared` lists the games that Restart has put aside, which Undo brings back even after a reload. `displaced`
// lists those that were on the board when another was brought back. Undo never offers these after a reload, since the
// player has chosen against them, but the list of other games holds both kinds. Earlier releases stored no
// `displaced`, and the first stored no `cleared`.

import { Rules } from "#play/rules.js";
import { store } from "#play/store.js";
import { FALSE, OPEN, SHADED, TRUE, UNSHADED } from "#web/marks.js";

const PROGRESS_VERSION = 1;

// Return these marks with every cell shaded that is printed so.
function withPrinted({ clues, alwaysShadesNumbers }, marks) {
  return [...marks].map((mark, cell) => (alwaysShadesNumbers && clues[cell] !== null ? SHADED : mark)).join("");
}

export function savedProgress(puzzle) {
  const saved = store.read(puzzle.key);
  const fits = (marks) => typeof marks === "string" && marks.length === puzzle.clues.length;
  if (!fits(saved?.marks)) return null;
  const read = (games) => [games].flat().flatMap((marks) => (fits(marks) ? [withPrinted(puzzle, marks)] : []));
  return { marks: read(saved.marks)[0], cleared: read(saved.cleared), displaced: read(saved.displaced) };
}

export function isSolved(puzzle, marks) {
  const count = marks.split(SHADED).length - 1;
  return count === puzzle.answer.length && puzzle.answer.every((cell) => marks[cell] === SHADED);
}

// Return a move that puts one game in the place of another.
function exchange(before, after, { isRestart }) {
  const move = [...before].map((mark, cell) => [cell, mark, after[cell]]).filter(([, from, to]) => from !== to);
  return Object.assign(move, { isExchange: true, isRestart });
}

function merged(...moves) {
  const steps = new Map();
  for (const [cell, before, after] of moves.flat()) steps.set(cell, [cell, steps.get(cell)?.[1] ?? before, after]);
  return [...steps.values()];
}

export class Game {
  constructor(puzzle) {
    const rules = new Rules(puzzle);
    const blank = withPrinted(puzzle, OPEN.repeat(puzzle.clues.length));
    Object.assign(this, { puzzle, rules, blank, marks: blank, cleared: [], displaced: [], future: [], saved: true });
    const shaded = new Set(puzzle.answer);
    const shading = rules.cells.map((cell) => (shaded.has(cell) ? SHADED : UNSHADED));
    this.answer = shading.map((mark, cell) => (rules.canShade(cell) ? mark : rules.numberMark(shading, cell)));
    this.catchUp();
    // A move is a list of [cell, before, after], so undoing it leaves alone what another tab has played.
    this.past = this.cleared.map((marks, place) =>
      exchange(marks, this.cleared[place + 1] ?? this.marks, { isRestart: true }),
    );
  }

  get hasRightShading() {
    return isSolved(this.puzzle, this.marks);
  }

  // The numbers that are ringed although false, or struck through although true.
  get wrongNotes() {
    const { rules, marks, answer } = this;
    return rules.cells.filter((cell) => [TRUE, FALSE].includes(marks[cell]) && marks[cell] !== answer[cell]);
  }

  get solved() {
    return this.hasRightShading && !this.wrongNotes.length;
  }

  get canUndoRestart() {
    return Boolean(this.past.at(-1)?.isExchange);
  }

  get others() {
    return [...new Set([...this.cleared, ...this.displaced])].reverse();
  }

  // Read the stored progress again, since another tab may have played on.
  catchUp() {
    if (this.saved) Object.assign(this, savedProgress(this.puzzle));
  }

  // Return the marks that taps on this cell go through.
  cycle(cell) {
    if (this.rules.canShade(cell)) return [OPEN, SHADED, UNSHADED];
    return this.answer[cell] === this.blank[cell] ? [this.blank[cell]] : [OPEN, TRUE, FALSE];
  }

  nextMark(cell, { backwards = false } = {}) {
    const cycle = this.cycle(cell);
    return cycle.at((cycle.indexOf(this.marks[cell]) + (backwards ? -1 : 1)) % cycle.length);
  }

  // Make these [cell, mark] pairs, and return the cells that changed. `joins` makes them a part of the last move. A
  // solved board takes none, so that a stray tap does not spoil it.
  play(wanted, { joins = false } = {}) {
    this.catchUp();
    const changes = wanted.filter(([cell, mark]) => mark !== this.marks[cell] && !this.rules.isAlwaysShaded(cell));
    const move = changes.map(([cell, mark]) => [cell, this.marks[cell], mark]);
    if (!move.length || this.solved) return [];
    return this.make(move, joins ? merged(this.past.pop() ?? [], move) : move);
  }

  // The two taps that take a cell to its second mark are one move.
  tap(cell, mark) {
    const [, first, second] = this.cycle(cell);
    const { halfway } = this;
    const joins = mark === second && halfway?.[0][0] === cell && halfway === this.past.at(-1);
    const cells = this.play([[cell, mark]], { joins });
    this.halfway = cells.length && mark === first && this.past.at(-1)[0][1] === OPEN ? this.past.at(-1) : null;
    return cells;
  }

  restart() {
    this.catchUp();
    return this.marks === this.blank ? [] : this.make(exchange(this.marks, this.blank, { isRestart: true }));
  }

  bringBack(marks) {
    this.catchUp();
    return this.make(exchange(this.marks, marks, { isRestart: false }));
  }

  // Make a new move, which Undo will take back as `remembered`.
  make(move, remembered = move) {
    this.past.push(remembered);
    this.future = [];
    return this.apply(move);
  }

  undo() {
    if (!this.past.length) return [];
    this.future.push(this.past.pop());
    return this.apply(this.future.at(-1), { backwards: true });
  }

  redo() {
    if (!this.future.length) return [];
    this.past.push(this.future.pop());
    return this.apply(this.past.at(-1));
  }

  apply(move, { backwards = false } = {}) {
    this.catchUp();
    const [left, cells] = [this.marks, [...this.marks]];
    const steps = backwards ? move.map(([cell, before, after]) => [cell, after, before]) : move;
    const possible = steps.filter(([cell, before]) => left[cell] === before);
    for (const [cell, , after] of possible) cells[cell] = after;
    this.marks = cells.join("");
    const isCleared = move.isRestart && !backwards;
    this.hasJustPutAside = move.isExchange && !isCleared && left !== this.blank;
    if (move.isExchange) this.putAside(left, isCleared ? this.cleared : this.displaced);
    const { marks, cleared, displaced } = this;
    this.saved = store.write(this.puzzle.key, { version: PROGRESS_VERSION, marks, cleared, displaced });
    return possible.map(([cell]) => cell);
  }

  putAside(marks, list) {
    list.push(marks);
    const isOther = (each) => each !== this.marks && each !== this.blank;
    [this.cleared, this.displaced] = [this.cleared.filter(isOther), this.displaced.filter(isOther)];
  }
}
