// The setter's marks and the server's analysis, laid over the board.

import { OPEN, SHADED, UNSHADED } from "#web/marks.js";
import { shownCells } from "./places.js";

export const FLAG_WORDS = {
  "found-shaded": "found to be shaded",
  "found-unshaded": "found to be unshaded",
  open: "open",
  trial: "settled by a trial",
  spare: "spare",
  broken: "in conflict",
  suspect: "suspected",
  proposed: "proposed",
  hinted: "settled by this step",
  ground: "part of this step",
  "loose-above": "loose border above",
  "loose-left": "loose border to the left",
};

const cellsOf = (moves) => moves.flatMap((move) => move.cells);

// Return the cells whose marks no answer has.
export function wrongMarks({ board, analysis: { agreed, open } }) {
  if (!agreed) return [];
  const isShaded = new Set([...agreed, ...open]);
  return [
    ...board.shaded.filter((cell) => !isShaded.has(cell)),
    ...board.dotted.filter((cell) => agreed.includes(cell)),
  ];
}

function pathFlags(moves) {
  return { tinted: cellsOf(moves), trial: cellsOf(moves.filter((move) => move.isTrial)) };
}

function stepFlags({ analysis: { path }, step }) {
  const [moves, { cells, grounds, chain }] = [path.slice(0, step + 1), path[step]];
  const supposed = (wanted) => chain.filter(([, shaded]) => shaded === wanted).map(([cell]) => cell);
  return {
    "found-shaded": cellsOf(moves.filter((move) => move.shaded)),
    "found-unshaded": cellsOf(moves.filter((move) => !move.shaded)),
    "ghost-shaded": supposed(true),
    "ghost-unshaded": supposed(false),
    hinted: cells,
    ground: grounds,
  };
}

function answerFlags({ analysis: { answers }, answer }) {
  const [one, other] = answers.map((cells) => new Set(cells));
  const open = [...one, ...other].filter((cell) => one.has(cell) !== other.has(cell));
  return { "found-shaded": answers[answer], open };
}

function agreedFlags({ analysis: { agreed, open, path = [], spare }, view: { grid } }) {
  if (!agreed) return {};
  const others = new Set([...agreed, ...open]);
  // In a whole answer, all that is not shaded is plainly unshaded.
  const unshaded = open.length ? grid.cells.filter((cell) => !others.has(cell) && grid.canShade(cell)) : [];
  return { "found-shaded": agreed, "found-unshaded": unshaded, open, spare, ...pathFlags(path) };
}

function foundFlags(desk) {
  if (desk.step !== null && desk.analysis.path?.[desk.step]) return stepFlags(desk);
  if (desk.answer === "none") return {};
  return desk.analysis.answers?.[desk.answer] ? answerFlags(desk) : agreedFlags(desk);
}

export function showOverlay(desk) {
  const { view, board, analysis, proposal } = desk;
  const [marks, flags] = [view.cells.map(() => OPEN), foundFlags(desk)];
  // Under a step or another answer, the setter's marks would pass for a part of it.
  if (desk.step === null && !analysis.answers?.[desk.answer]) {
    for (const cell of board.dotted) marks[cell] = UNSHADED;
    for (const cell of board.shaded) marks[cell] = SHADED;
  }
  for (const [place, cell] of (flags.tinted ?? []).entries()) {
    view.cells[cell].style.setProperty("--when", `${Math.round((100 * place) / (flags.tinted.length - 1 || 1))}%`);
  }
  const loose = (isAbove) => board.loose.filter(([a, b]) => (b - a === board.grid.width) === isAbove).map(([, b]) => b);
  const shown = (clues) => shownCells(desk, clues);
  view.show(marks, {
    ...flags,
    spare: shown(flags.spare),
    broken: [...shown(analysis.conflict), ...wrongMarks(desk).filter((cell) => marks[cell] !== OPEN)],
    suspect: shown(analysis.suspects),
    proposed: [...(board.proposed?.cells ?? []), ...(proposal.stuck ?? [])],
    "loose-above": loose(true),
    "loose-left": loose(false),
  });
}
