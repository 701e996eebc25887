// The next hint: a wrong mark if there is one, or else a step on the shortest way to another shaded cell.

import { Hint } from "#play/hint.js";
import { Known } from "#play/known.js";
import { OPEN, SHADED, UNSHADED } from "#web/marks.js";

// By level. One trial is harder to follow than several direct steps.
const EFFORT = [0, 1, 1, 8, 20, 40, 80];

export function nextHint(game) {
  return new Hint(game, nextStep(game));
}

function nextStep({ marks, answer, rules, puzzle }) {
  const wrong = rules.cells.find((cell) => marks[cell] !== OPEN && marks[cell] !== answer[cell]);
  if (wrong !== undefined) return { marks: [[wrong, OPEN]], message: `The mark at ${rules.name(wrong)} is wrong.` };
  const known = new Known(rules, marks);
  const place = firstOfShortestWay(puzzle.moves, answer, known);
  const move = puzzle.moves[place];
  if (!move) {
    const cell = puzzle.answer.find((each) => marks[each] === OPEN);
    const message = `No short argument is left, so here is a cell: ${rules.name(cell)} is shaded.`;
    return { marks: [[cell, SHADED]], message };
  }
  const cells = move.cells.filter((cell) => !known.has(cell));
  const supposed = move.level > 2 ? [[cells[0], answer[cells[0]] !== SHADED]] : [];
  const { words, grounds, chain, clash } = endedSooner(move, answer, known, rules) ?? move;
  // Its grounds also hold cells that were open when it was worked out. It counts on none of those.
  const earlier = new Set(puzzle.moves.slice(0, place).flatMap((each) => each.cells)).add(clash);
  const unmarked = known.unmarked(grounds.filter((cell) => earlier.has(cell)));
  const follows = [
    ...supposed,
    ...chain.flatMap((link) => link.cells.map((cell) => [cell, link.shaded.includes(cell)])),
  ];
  const subject = cells.length > 1 ? "Each outlined cell" : rules.name(cells[0]);
  return {
    marks: cells.map((cell) => [cell, answer[cell]]),
    technique: move.technique,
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

// The player may know more than was known when a trial was worked out, and it then fails sooner: at the `clash`.
// Only the links that lead there are told.
function endedSooner(move, answer, known, rules) {
  const clashOf = (link) =>
    link.cells.find((cell) => known.has(cell) && link.shaded.includes(cell) !== (answer[cell] === SHADED));
  const end = move.chain.findIndex((link) => clashOf(link) !== undefined);
  if (end < 0) return null;
  const [last, clash, chain] = [move.chain[end], clashOf(move.chain[end]), []];
  const wanted = new Set(last.grounds);
  for (const link of move.chain.slice(0, end).reverse()) {
    const cells = link.cells.filter((cell) => wanted.has(cell));
    if (!cells.length) continue;
    chain.unshift({ ...link, cells });
    for (const cell of link.grounds) wanted.add(cell);
  }
  const told = ({ cells, shaded, words }) =>
    `${cells.length > 1 ? "each of " : ""}${rules.names(cells)} is ${state(shaded.includes(cells[0]))}, since ${words}`;
  const made = new Set([...move.cells, ...chain.flatMap((link) => link.cells)]);
  const words = [
    `suppose it is ${state(answer[move.cells[0]] !== SHADED)}`,
    ...[...chain, { ...last, cells: [clash] }].map((link) => `then ${told(link)}`),
    `but ${rules.name(clash)} is known to be ${state(answer[clash] === SHADED)}`,
  ].join("; ");
  return { words, chain, clash, grounds: [...wanted.add(clash)].filter((cell) => !made.has(cell)) };
}

// The moves are in an order in which each rests only on those before it.
function firstOfShortestWay(moves, answer, known) {
  const settledBy = new Map(moves.flatMap((move, place) => move.cells.map((cell) => [cell, place])));
  const needs = moves.map((move, place) =>
    move.grounds.filter((cell) => settledBy.get(cell) < place && !known.has(cell)).map((cell) => settledBy.get(cell)),
  );
  let best = { effort: Infinity };
  for (const [place, move] of moves.entries()) {
    if (!move.cells.some((cell) => answer[cell] === SHADED && !known.has(cell))) continue;
    const way = new Set([place]);
    let effort = 0;
    for (const each of way) {
      effort += EFFORT[moves[each].level];
      if (effort >= best.effort) break;
      for (const needed of needs[each]) way.add(needed);
    }
    if (effort < best.effort) best = { effort, first: Math.min(...way) };
  }
  return best.first;
}
