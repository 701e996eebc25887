// This module writes the words beside the board. A long hint scrolls in its own place, so the board stays in sight.

import { isSolved } from "#play/game.js";

const MOST_LISTED = 2;

const byId = (id) => document.getElementById(id);
const pane = byId("status");

export function sentence(words) {
  return `${words[0].toUpperCase()}${words.slice(1)}.`;
}

export function notices(game, marks) {
  const broken = game.rules.broken(marks);
  const problems = broken.slice(0, MOST_LISTED).map(({ words }) => sentence(words));
  if (broken.length > MOST_LISTED) problems.push(`And ${broken.length - MOST_LISTED} more.`);
  return { cells: broken.flatMap(({ cells }) => cells), problems, lacking: broken.length ? "" : lacking(game, marks) };
}

// With no dots, a missing shaded cell breaks no rule yet. So a board that looks finished is told what it lacks.
function lacking(game, marks) {
  const { rules, puzzle, blank } = game;
  const shaded = rules.shadedAmong(marks, rules.cells);
  const unmet = shaded > rules.shadedAmong(blank, rules.cells) ? rules.unmet(marks) : [];
  if (!unmet.length) return unchecked(game, marks, shaded);
  const looksFinished = unmet.length <= MOST_LISTED || shaded >= puzzle.answer.length - 1;
  return looksFinished ? `Not solved yet, as things stand: ${unmet[0].words}.` : "";
}

// The answer is unique, so any other finished board that passes the page's checks breaks a rule that it cannot check.
function unchecked({ rules, puzzle }, marks, shaded) {
  const isFinished = shaded >= puzzle.answer.length || !rules.openAmong(marks, rules.cells);
  if (!isFinished || isSolved(puzzle, marks) || rules.constraints.every(({ isChecked }) => isChecked)) return "";
  return `Not solved: a rule is broken somewhere, and Hint finds a wrong mark. ${puzzle.ruleWords}`;
}

// A live region is read out again whenever it is written to.
function write(id, words = "") {
  const isNew = byId(id).textContent !== words;
  if (isNew) byId(id).textContent = words;
  return isNew;
}

export function showStatus({ technique, message, countsOn, sight, lacking, problems = [] }) {
  const parts = { technique, message, "counts-on": countsOn, sight, lacking };
  const isNew = Object.entries(parts).map(([id, words]) => write(id, words));
  if (isNew.includes(true)) pane.scrollTop = 0;
  byId("problems").replaceChildren(
    ...problems.map((textContent) => Object.assign(document.createElement("li"), { textContent })),
  );
  showWhetherMore();
}

function showWhetherMore() {
  pane.classList.toggle("goes-on", pane.scrollTop + pane.clientHeight < pane.scrollHeight - 8);
}

pane.onscroll = showWhetherMore;
new ResizeObserver(showWhetherMore).observe(pane);
