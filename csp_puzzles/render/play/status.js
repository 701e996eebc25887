// The status text beside the board. A long hint scrolls in its own place, so the board stays in sight.

import { isSolved } from "#play/game.js";

const MOST_LISTED = 2;

const byId = (id) => document.getElementById(id);
const pane = byId("status");

export function sentence(words) {
  return `${words[0].toUpperCase()}${words.slice(1)}.`;
}

export function notices(game, marks) {
  const broken = game.rules.broken(marks);
  const sentences = [...new Set(broken.map(({ words }) => sentence(words)))];
  const problems = sentences.slice(0, MOST_LISTED);
  if (sentences.length > MOST_LISTED) problems.push(`And ${sentences.length - MOST_LISTED} more.`);
  const notes = game.hasRightShading ? game.wrongNotes : [];
  return {
    cells: [...broken.flatMap(({ cells }) => cells), ...notes],
    problems,
    lacking: broken.length ? "" : lacking(game, marks),
  };
}

// With no dots, a missing shaded cell breaks no rule yet. So a board that looks finished is told what it lacks.
function lacking({ rules, puzzle, blank }, marks) {
  const shaded = rules.shadedAmong(marks, rules.cells);
  const isFull = !rules.openAmong(marks, rules.cells);
  if (isSolved(puzzle, marks) || (shaded === rules.shadedAmong(blank, rules.cells) && !isFull)) return "";
  const unmet = rules.unmet(marks);
  const isChecked = rules.constraints.every((constraint) => constraint.isChecked);
  const isNearlyAll = shaded >= Math.max(puzzle.answer.length - 1, Math.min(2, puzzle.answer.length));
  if (unmet.length) {
    const looksFinished = isNearlyAll || (isChecked && unmet.length <= MOST_LISTED);
    return looksFinished ? `Not solved yet, as things stand: ${unmet[0].words}.` : "";
  }
  if (isChecked) return "";
  // The answer is unique, so any other shading that passes the page's checks breaks a rule that it cannot check.
  if (isFull || shaded >= puzzle.answer.length) {
    return `Not solved: a rule is broken somewhere, and Hint finds a wrong mark. ${puzzle.ruleWords}`;
  }
  return isNearlyAll ? "Not solved yet: a shaded cell is missing, or a mark is wrong." : "";
}

// A live region is read out again whenever it is written to.
function write(id, words = "") {
  const isNew = byId(id).textContent !== words;
  if (isNew) byId(id).textContent = words;
  return isNew;
}

export function showStatus({ technique, message, countsOn, sight, lacking, problems = [], mayTeach }) {
  const parts = { technique, message, "counts-on": countsOn, sight, lacking };
  const isNew = Object.entries(parts).map(([id, words]) => write(id, words));
  if (isNew.includes(true)) pane.scrollTop = 0;
  byId("problems").replaceChildren(
    ...problems.map((textContent) => Object.assign(document.createElement("li"), { textContent })),
  );
  byId("words").classList.toggle("has-primer", Boolean(mayTeach) && !sight && !lacking && !problems.length);
  showWhetherMore();
}

function showWhetherMore() {
  pane.classList.toggle("goes-on", pane.scrollTop + pane.clientHeight < pane.scrollHeight - 8);
}

pane.onscroll = showWhetherMore;
new ResizeObserver(showWhetherMore).observe(pane);
