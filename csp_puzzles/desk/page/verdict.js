// The verdict in words, and the setter's choice of which answer to show.

import { byId, counted, say, sentence, showSwitch } from "./dom.js";
import { wrongMarks } from "./overlay.js";
import { shownCells, shownWords } from "./places.js";

const HEADINGS = {
  unique: "Unique",
  multiple: "Several answers",
  none: "No answer",
  undecided: "Undecided",
  unfinished: "Not a puzzle yet",
  failed: "No verdict",
};
const MOST_NAMED = 4;

function heading({ analysis: { verdict, level, open }, isLost }) {
  if (!verdict) return isLost ? "No verdict" : "Working…";
  const more = level ? `level ${level}` : open?.length && `${open.length} open`;
  return HEADINGS[verdict] + (more ? ` · ${more}` : "");
}

// A loose border counts in the verdict, but it may as well be a slip of the hand.
function looseBorderWords({ board: { loose }, analysis: { verdict }, view: { grid } }) {
  if (!loose.length || verdict === "unfinished") return "";
  const first = `between ${grid.names(loose[0])}`;
  if (loose.length === 1) return `the dashed border ${first} ends inside a room, and counts in the rule on runs`;
  return `${loose.length} dashed borders, the first ${first}, end inside a room, and count in the rule on runs`;
}

function details(desk) {
  const { verdict, reason, working, open, spare, level, conflict, lead, isCutShort } = desk.analysis;
  const some = (cells, noun) =>
    counted(cells.length, noun) + (cells.length <= MOST_NAMED ? ` (${desk.view.grid.names(cells)})` : "");
  const wrong = wrongMarks(desk);
  const singly = spare?.length > 1 ? ", each on its own" : "";
  const [ringed, leaving] = desk.board.grid.hasCircles
    ? ["twice-ringed number", " and leave an empty circle"]
    : ["ringed clue", ""];
  const lacking = {
    unique: level ? !spare && "spare clues" : "level",
    multiple: !open && "open cells",
    none: conflict ? isCutShort && "smallest conflict and all the suspects" : "conflict",
  };
  return [
    lead,
    open?.length && `the answers differ in ${some(open, "hatched cell")}`,
    reason,
    spare &&
      (spare.length ? `${some(shownCells(desk, spare), ringed)} could go${leaving}${singly}` : "no clue is spare"),
    looseBorderWords(desk),
    wrong.length && `no answer has your marks in ${some(wrong, "cell")}`,
    !working && lacking[verdict] && `the time limit came before the ${lacking[verdict]} could be found`,
  ]
    .filter(Boolean)
    .map(sentence)
    .concat(working && verdict && !desk.isLost ? `Looking for ${working}…` : [])
    .join(" ");
}

export function showVerdict(desk) {
  const { verdict, answers } = desk.analysis;
  say("verdict", heading(desk));
  say("details", shownWords(desk, details(desk)));
  byId("verdict").className = verdict ?? "";
  showSwitch("answers", desk.step === null && desk.answer);
  for (const button of [...byId("answers").children].slice(1, 3)) button.setAttribute("aria-disabled", !answers?.[1]);
}

// Return the panel's keyboard shortcuts.
export function listenToAnswers(desk) {
  const show = (answer) =>
    (Number.isNaN(Number(answer)) || desk.analysis.answers?.[1]) && desk.choose({ answer, step: null });
  for (const button of byId("answers").children) button.onclick = () => show(button.value);
  return { f: () => show(desk.answer === "0" ? "1" : "0") };
}
