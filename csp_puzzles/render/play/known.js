// What a hint takes the player to know. Dots are optional, so that is more than is marked: the cells beside a shaded
// one are unshaded, and so are those that a number plainly keeps so.

import { OPEN } from "#web/marks.js";

export class Known {
  constructor(rules, marks) {
    const keptBy = new Map(rules.plainlyUnshaded(marks).flatMap((each) => each.cells.map((cell) => [cell, each])));
    Object.assign(this, { rules, marks, keptBy });
  }

  has(cell) {
    return this.keptBy.has(cell) || !this.rules.isOpen(this.marks, cell);
  }

  // Those of these `cells` that are known and have no mark, the `numbers` that they follow from, and `words` for it.
  unmarked(among) {
    const { rules, marks } = this;
    const cells = among.filter((cell) => marks[cell] === OPEN && rules.canShade(cell) && this.has(cell));
    cells.sort((a, b) => a - b);
    const sourceOf = (cell) => (rules.isOpen(marks, cell) ? this.keptBy.get(cell) : null);
    const sources = [...new Set(cells.map(sourceOf))];
    const parts = sources.map((source) => {
      const why = source ? `as ${rules.numberName(source.number)} ${source.why}` : "next to a shaded cell";
      return `${rules.names(cells.filter((cell) => sourceOf(cell) === source))}, ${why}`;
    });
    const words = cells.length ? `This counts on unmarked cells being unshaded: ${parts.join("; ")}.` : "";
    return { cells, numbers: sources.filter(Boolean).map(({ number }) => number), words };
  }
}
