// One puzzle's rules, for a board that may be only partly marked: the two shared ones, and those of its units.

import { twinOf } from "#play/constraints/kinds.js";
import { Grid } from "#web/grid.js";
import { FALSE, OPEN, SHADED, TRUE, UNSHADED } from "#web/marks.js";

export class Rules extends Grid {
  constructor(puzzle) {
    super(puzzle);
    this.units = puzzle.units.map((data) => twinOf(data, this));
    this.judges = this.cells.map(() => []);
    for (const unit of this.units) for (const cell of unit.numbers) this.judges[cell].push(unit);
  }

  // What a tap on a number does, and what grey means.
  get help() {
    const all = (field) => [...new Set(this.judges.flat().map((unit) => unit[field]))].filter(Boolean);
    const marked = this.shadesNumbers ? ["A numbered cell is marked like any other."] : [];
    const grey = all("metHelp").length ? [`A number turns grey once ${all("metHelp").join(", and ")}.`] : [];
    return [...marked, ...all("tapHelp"), ...grey].join(" ");
  }

  numberName(cell) {
    return `the ${this.clues[cell]} at ${this.name(cell)}`;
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

  openAmong(marks, cells) {
    return cells.filter((cell) => this.isOpen(marks, cell)).length;
  }

  // The right mark for a cell that cannot be shaded.
  numberMark(answer, cell) {
    const truth = this.judges[cell].map((unit) => unit.truthOf(answer, cell)).find((each) => each !== null);
    return { true: TRUE, false: FALSE }[truth] ?? OPEN;
  }

  // The numbers that are shown in grey, as done.
  met(marks) {
    const isMet = (units, cell) => units.length && units.every((unit) => unit.isMet(marks, cell));
    return this.cells.filter((cell) => isMet(this.judges[cell], cell));
  }

  plainlyUnshaded(marks) {
    return this.units.flatMap((unit) => [...unit.plainlyUnshaded(marks)]);
  }

  inspect(marks, cell) {
    return this.judges[cell].map((unit) => unit.inspect(marks)).filter(Boolean);
  }

  broken(marks) {
    return [
      ...this.touching(marks),
      ...this.pockets(marks),
      ...this.units.flatMap((unit) => [...unit.problems(marks)]),
    ];
  }

  // What would be broken if nothing more were shaded.
  unmet(marks) {
    return this.broken(this.cells.map((cell) => (marks[cell] === SHADED ? SHADED : UNSHADED)));
  }

  *touching(marks) {
    for (const cell of this.cells.filter((each) => marks[each] === SHADED)) {
      for (const other of this.neighbours[cell].filter((each) => each > cell && marks[each] === SHADED)) {
        yield { rule: "adjacent", cells: [cell, other], words: `shaded cells touch at ${this.name(cell)}` };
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
      yield { rule: "disconnected", cells, words: `unshaded cells are sealed off at ${this.name(cells[0])}` };
    }
  }
}
