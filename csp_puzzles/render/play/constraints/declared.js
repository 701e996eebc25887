// The number in `cell`, judged by its `parts`, which are the rules that its genre declares for it.

import { Constraint } from "#play/constraints/constraint.js";

export class DeclaredClue extends Constraint {
  isChecked = this.parts.every((part) => part.isChecked);
  tapHelp = this.rules.canShade(this.cell)
    ? `Marking a number also ${this.isChecked ? "lights up what it counts" : "tells you what it needs"}.`
    : `Tap a number to ${this.isChecked ? "light up what it counts" : "read what it needs"}.`;
  metHelp = "it is right as things stand";
  numbers = this.parts.length ? [this.cell] : [];

  *problems(marks) {
    for (const part of this.parts) {
      for (const problem of part.problems(marks)) yield { ...problem, cells: [this.cell, ...problem.cells] };
    }
  }

  // A number is not met while it is still open which of its parts apply.
  isMet(marks) {
    const isDecided = (part) => part.isVoid(marks) || !part.when.some(([cell]) => this.rules.isOpen(marks, cell));
    return this.parts.every((part) => isDecided(part) && part.holds(marks));
  }

  *plainlyUnshaded(marks) {
    for (const part of this.parts) yield* part.plainlyUnshaded(marks);
  }

  inspect(marks) {
    const parts = this.parts.filter((part) => !part.isVoid(marks));
    const nothing = `as marked, ${this.rules.numberName(this.cell)} says nothing`;
    return {
      cells: (parts.length ? parts : this.parts).flatMap((part) => part.counted(marks)),
      words: parts.map((part) => part.words(marks)).join("; ") || nothing,
    };
  }
}
