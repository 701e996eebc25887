// Checks of a partly marked board against the two rules that all genres share and by the puzzle's constraints.

import { AllDifferent } from "#play/constraints/all_different.js";
import { Count, Same } from "#play/constraints/cardinality.js";
import { DeclaredClue } from "#play/constraints/declared.js";
import { OneDoor } from "#play/constraints/doors.js";
import { Group, Joined } from "#play/constraints/groups.js";
import { LiarRoom } from "#play/constraints/liars.js";
import { RoomCount } from "#play/constraints/room_count.js";
import { Sees, Sight } from "#play/constraints/sight.js";
import { Value } from "#play/constraints/value.js";
import { Grid } from "#web/grid.js";
import { FALSE, OPEN, SHADED, TRUE, UNSHADED } from "#web/marks.js";

const KINDS = {
  clue: DeclaredClue,
  count: Count,
  doors: OneDoor,
  group: Group,
  joined: Joined,
  liars: LiarRoom,
  packed: RoomCount,
  repeats: AllDifferent,
  same: Same,
  sees: Sees,
  sight: Sight,
  value: Value,
};

function constraintFrom(data, rules) {
  const parts = data.parts?.map((part) => constraintFrom({ ...part, number: data.cell }, rules));
  return new KINDS[data.kind]({ ...data, parts }, rules);
}

function distinct(judges, field) {
  return [...new Set(judges.flat().map((constraint) => constraint[field]))].filter(Boolean);
}

export class Rules extends Grid {
  constructor(puzzle) {
    super(puzzle);
    this.constraints = puzzle.constraints.map((data) => constraintFrom(data, this));
    this.judges = this.cells.map(() => []);
    for (const constraint of this.constraints)
      for (const cell of constraint.numbers) this.judges[cell].push(constraint);
  }

  // The text that tells the player what a tap on a number does, and what grey means.
  get help() {
    const how = this.alwaysShadesNumbers ? "shaded from the start" : "marked like any other";
    const marked = this.shadesNumbers ? [`A numbered cell is ${how}.`] : [];
    return [...marked, ...distinct(this.judges, "tapHelp"), this.greyHelp].filter(Boolean).join(" ");
  }

  get greyHelp() {
    const checked = this.judges.filter((constraints) => constraints.every((constraint) => constraint.isChecked));
    const met = distinct(checked, "metHelp");
    return met.length ? `A number turns grey once ${met.join(", and ")}.` : "";
  }

  numberName(cell) {
    return `the ${this.clues[cell]} at ${this.name(cell)}`;
  }

  // Return whether the cell may yet be shaded. Dots are optional, so a cell beside a shaded one counts as dotted.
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

  // Return the right mark for a cell whose number settles its shading.
  numberMark(answer, cell) {
    if (this.isAlwaysShaded(cell)) return SHADED;
    const truth = this.judges[cell].map((constraint) => constraint.truthOf(answer, cell)).find((each) => each !== null);
    return { true: TRUE, false: FALSE }[truth] ?? OPEN;
  }

  // Return the numbers that are shown in grey, as done.
  met(marks) {
    const isMet = (constraints, cell) =>
      constraints.length && constraints.every((constraint) => constraint.isMet(marks, cell));
    return this.cells.filter((cell) => isMet(this.judges[cell], cell));
  }

  plainlyUnshaded(marks) {
    return this.constraints.flatMap((constraint) => [...constraint.plainlyUnshaded(marks)]);
  }

  inspect(marks, cell) {
    return this.judges[cell].map((constraint) => constraint.inspect(marks)).filter(Boolean);
  }

  broken(marks) {
    return [
      ...this.touching(marks),
      ...this.pockets(marks),
      ...this.constraints.flatMap((constraint) => [...constraint.problems(marks)]),
    ];
  }

  // Return what would be broken if nothing more were shaded.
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
    const regions = this.regions(this.cells.filter((cell) => marks[cell] !== SHADED));
    for (const cells of regions.sort((a, b) => b.length - a.length).slice(1)) {
      yield { rule: "disconnected", cells, words: `unshaded cells are sealed off at ${this.name(cells[0])}` };
    }
  }
}
