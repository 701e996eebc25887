// The two declared rules on connected cells. Each stands alone, or is a part of a declared clue.

import { Constraint } from "#play/constraints/constraint.js";
import { Measure } from "#play/constraints/measure.js";
import { SHADED } from "#web/marks.js";

// A measure of the largest group that holds one of the `starts`, and stays `within` those cells if any are given.
// Its members are `shaded` cells that join at corners, or else unshaded ones that join by edges. With `reaching`, it
// spreads through none of those cells, and its value is how many of them it touches.
export class Group extends Measure {
  links = this.shaded ? this.rules.diagonals : this.rules.neighbours;
  area = this.within && new Set(this.within);
  targets = this.reaching && new Set(this.reaching);

  groupAt(start, isMember) {
    const [members, touched] = [new Set([start]), new Set()];
    for (const cell of members) {
      for (const other of this.links[cell]) {
        if (members.has(other)) continue;
        if (this.targets?.has(other)) touched.add(other);
        else if ((!this.area || this.area.has(other)) && isMember(other)) members.add(other);
      }
    }
    return { value: this.targets ? touched.size : members.size, cells: [...members, ...touched], members };
  }

  largest(isMember) {
    const walked = new Set();
    let largest = null;
    for (const start of this.starts) {
      if (walked.has(start) || !isMember(start)) continue;
      const group = this.groupAt(start, isMember);
      if (!largest || group.value > largest.value) largest = group;
      // A start that is a target joins groups that otherwise lie apart, so those have values of their own.
      if (!this.targets?.has(start)) for (const cell of group.members) walked.add(cell);
    }
    return largest ?? { value: 0, cells: this.starts };
  }

  least(marks) {
    return this.largest((cell) => (this.shaded ? marks[cell] === SHADED : this.rules.isUnshaded(marks, cell)));
  }

  most(marks) {
    return this.largest((cell) => (this.shaded ? !this.rules.isUnshaded(marks, cell) : marks[cell] !== SHADED));
  }

  current(marks) {
    return this.shaded ? this.least(marks) : this.most(marks);
  }
}

// The unshaded cells `among` connect within them.
export class Joined extends Constraint {
  pieces(marks) {
    return this.rules.regions(this.among.filter((cell) => marks[cell] !== SHADED));
  }

  // Return whether it would hold if nothing more were shaded.
  holds(marks) {
    return this.pieces(marks).length < 2;
  }

  words() {
    return this.demand;
  }

  // A piece that is all open may yet be shaded away.
  *problems(marks) {
    const lasting = this.pieces(marks).filter((piece) => piece.some((cell) => this.rules.isUnshaded(marks, cell)));
    if (lasting.length > 1) yield { rule: this.rule, cells: this.among, words: this.fault };
  }
}
