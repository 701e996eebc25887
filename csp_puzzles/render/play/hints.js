// The next hint: a wrong mark if there is one, or else a step on the shortest way to another shaded cell.

import { Hint } from "#play/hint.js";
import { OPEN, SHADED, UNSHADED } from "#web/marks.js";

// By level. One trial is harder to follow than several direct steps.
const EFFORT = [0, 1, 1, 8, 20, 40, 80];

export function nextHint(game) {
  return new Hint(game, nextStep(game));
}

function nextStep(game) {
  const { marks, answer, rules, puzzle } = game;
  const wrong = rules.cells.find((cell) => marks[cell] !== OPEN && marks[cell] !== answer[cell]);
  if (wrong !== undefined) return plainHint(wrong, OPEN, `The mark at ${rules.name(wrong)} is wrong.`);
  const plain = new Set(rules.plainlyUnshaded(marks).flatMap(({ cells }) => cells));
  const isKnown = (cell) => plain.has(cell) || !rules.isOpen(marks, cell);
  const { moves } = puzzle;
  const move = moves[firstOfShortestWay(moves, answer, isKnown)];
  if (!move) {
    const cell = puzzle.answer.find((each) => marks[each] === OPEN);
    return plainHint(cell, SHADED, `No short argument is left, so here is a cell: ${rules.name(cell)} is shaded.`);
  }
  const cells = move.cells.filter((cell) => !isKnown(cell));
  const stateOf = (cell) => (answer[cell] === SHADED ? "shaded" : "unshaded");
  const oppositeOf = (cell) => (answer[cell] === SHADED ? "unshaded" : "shaded");
  // The player may know more than was known when this trial was worked out, and it then fails sooner.
  const end = move.chain.findIndex(([cell, shaded]) => isKnown(cell) && Boolean(shaded) !== (answer[cell] === SHADED));
  const chain = end < 0 ? move.chain : move.chain.slice(0, end);
  let { words, grounds } = move;
  if (end >= 0) {
    const [cell, , why] = move.chain[end];
    words = `suppose it is ${oppositeOf(cells[0])}; then ${rules.name(cell)} would be ${oppositeOf(cell)}, as ${why}`;
    words += `; but it is known to be ${stateOf(cell)}`;
    grounds = [...grounds, cell];
  }
  const undotted = grounds.filter((cell) => rules.canShade(cell) && isKnown(cell));
  const supposed = move.level > 2 ? [[cells[0], answer[cells[0]] !== SHADED]] : [];
  return {
    marks: cells.map((cell) => [cell, answer[cell]]),
    words: `${cells.length > 1 ? "Each outlined cell" : rules.name(cells[0])} is ${stateOf(cells[0])}: ${words}.`,
    grounds: [...grounds, ...chain.map(([cell]) => cell).filter((cell) => rules.hasNumber(cell))],
    ghosts: [...undotted.map((cell) => [cell, false]), ...supposed, ...chain].map(([cell, shaded]) => [
      cell,
      shaded ? SHADED : UNSHADED,
    ]),
  };
}

function plainHint(cell, mark, words) {
  return { marks: [[cell, mark]], words };
}

// The moves are in an order in which each rests only on those before it.
function firstOfShortestWay(moves, answer, isKnown) {
  const settledBy = new Map(moves.flatMap((move, place) => move.cells.map((cell) => [cell, place])));
  const needs = moves.map((move, place) =>
    move.grounds.filter((cell) => settledBy.get(cell) < place && !isKnown(cell)).map((cell) => settledBy.get(cell)),
  );
  let best = { effort: Infinity };
  for (const [place, move] of moves.entries()) {
    if (!move.cells.some((cell) => answer[cell] === SHADED && !isKnown(cell))) continue;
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
