// The choice of the next hint: a wrong mark, or else a step on the shortest way to another shaded cell.
//
// The steps and their words were worked out in Python when the page was built, along one solving path. The player may
// know more than that path did at a step, and the words are written so that they stay true then.

import { Hint } from "#play/hint.js";
import { OPEN, SHADED, UNSHADED } from "#web/marks.js";
import { headingOf } from "#web/techniques.js";

// The effort of a step, by its level. One trial is harder to follow than several direct steps.
const EFFORT = [0, 1, 1, 8, 20, 40, 80];

// What a hint assumes the player knows. Dots are optional, so it is more than is marked: the cells beside a
// shaded one are unshaded, and so are those that a number plainly keeps so.
class Known {
  constructor(rules, marks) {
    const keptBy = new Map(rules.plainlyUnshaded(marks).flatMap((each) => each.cells.map((cell) => [cell, each])));
    Object.assign(this, { rules, marks, keptBy });
  }

  has(cell) {
    return this.keptBy.has(cell) || !this.rules.isOpen(this.marks, cell);
  }

  // Return the `cells` among these that are known but unmarked, the `numbers` that they follow from, and `words`.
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

export function nextHint(game) {
  return new Hint(game, nextStep(game));
}

function nextStep({ marks, answer, rules, puzzle }) {
  const wrong = rules.cells.find((cell) => marks[cell] !== OPEN && marks[cell] !== answer[cell]);
  if (wrong !== undefined) return { marks: [[wrong, OPEN]], message: `The mark at ${rules.name(wrong)} is wrong.` };
  const known = new Known(rules, marks);
  const place = firstOfShortestWay(puzzle.steps, answer, known);
  const step = puzzle.steps[place];
  if (!step) {
    const cell = puzzle.answer.find((each) => marks[each] === OPEN);
    const message = `No short argument is left, so here is a cell: ${rules.name(cell)} is shaded.`;
    return { marks: [[cell, SHADED]], message };
  }
  const cells = step.cells.filter((cell) => !known.has(cell));
  const supposed = step.chain.length ? [[cells[0], answer[cells[0]] !== SHADED]] : [];
  const { words, grounds, chain, met = [] } = shortened(step, answer, known, rules) ?? step;
  // A step's grounds also hold cells that were open when it was worked out. It counts on none of those.
  const earlier = new Set([...puzzle.steps.slice(0, place).flatMap((each) => each.cells), ...met]);
  const unmarked = known.unmarked(grounds.filter((cell) => earlier.has(cell)));
  const follows = [...supposed, ...chain.flatMap((link) => link.cells.map((cell) => [cell, link.shaded]))];
  const subject = cells.length > 1 ? "Each outlined cell" : rules.name(cells[0]);
  return {
    marks: cells.map((cell) => [cell, answer[cell]]),
    notes: (step.notes ?? []).map((cell) => [cell, answer[cell]]),
    technique: step.technique && headingOf(step.technique),
    message: `${subject} is ${state(answer[cells[0]] === SHADED)}: ${words}.`,
    countsOn: unmarked.words,
    grounds: [
      ...unmarked.numbers,
      ...grounds,
      ...follows.map(([cell]) => cell).filter((cell) => rules.hasNumber(cell)),
    ],
    ghosts: [...unmarked.cells.map((cell) => [cell, false]), ...follows].map(([cell, isShaded]) => [
      cell,
      isShaded ? SHADED : UNSHADED,
    ]),
  };
}

function state(isShaded) {
  return isShaded ? "shaded" : "unshaded";
}

// The player may know cells that were open when a chain was worked out: it has `met` those. A link that agrees with
// them is left out, and the chain ends at the first that does not. Return null for a chain that meets none.
function shortened(step, answer, known, rules) {
  const met = step.chain.flatMap((link) => link.cells.filter((cell) => known.has(cell)));
  if (!met.length) return null;
  const clashOf = (link) => link.cells.find((cell) => known.has(cell) && link.shaded !== (answer[cell] === SHADED));
  const end = step.chain.findIndex((link) => !link.cells.length || clashOf(link) !== undefined);
  const [last, clash, chain] = [step.chain[end], clashOf(step.chain[end]), []];
  const wanted = new Set(clash === undefined ? last.grounds : [...last.grounds, clash]);
  for (const link of step.chain.slice(0, end).reverse()) {
    const cells = link.cells.filter((cell) => wanted.has(cell) && !known.has(cell));
    if (!cells.length) continue;
    chain.unshift({ ...link, cells });
    for (const cell of link.grounds) wanted.add(cell);
  }
  const told = ({ cells, shaded, words }) =>
    `then ${cells.length > 1 ? "each of " : ""}${rules.names(cells)} is ${state(shaded)}, since ${words}`;
  const ending =
    clash === undefined
      ? `${chain.length ? "but " : ""}then ${last.words}`
      : `${told({ ...last, cells: [clash] })}; but ${rules.name(clash)} is known to be ${state(!last.shaded)}`;
  const words = [`suppose it is ${state(answer[step.cells[0]] !== SHADED)}`, ...chain.map(told), ending].join("; ");
  const made = new Set([...step.cells, ...chain.flatMap((link) => link.cells)]);
  return { words, chain, met, grounds: [...wanted].filter((cell) => !made.has(cell)) };
}

// Return the index of the first step on the cheapest way to a shaded cell. Each step rests only on earlier ones.
function firstOfShortestWay(steps, answer, known) {
  const settledBy = new Map(steps.flatMap((step, place) => step.cells.map((cell) => [cell, place])));
  const needs = steps.map((step, place) =>
    step.grounds.filter((cell) => settledBy.get(cell) < place && !known.has(cell)).map((cell) => settledBy.get(cell)),
  );
  let best = { effort: Infinity };
  for (const [place, step] of steps.entries()) {
    if (!step.cells.some((cell) => answer[cell] === SHADED && !known.has(cell))) continue;
    const way = new Set([place]);
    let effort = 0;
    for (const each of way) {
      effort += EFFORT[steps[each].level];
      if (effort >= best.effort) break;
      for (const needed of needs[each]) way.add(needed);
    }
    if (effort < best.effort) best = { effort, first: Math.min(...way) };
  }
  return best.first;
}
