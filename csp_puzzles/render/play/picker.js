// The puzzle picker: the list of the page's puzzles, the chosen one's caption, and which was chosen last.

import { Game, isSolved, savedProgress } from "#play/game.js";
import { store } from "#play/store.js";

const MOST_STARS = 5;

const byId = (id) => document.getElementById(id);
const { given, order } = JSON.parse(byId("puzzles").textContent);
export const puzzles = order.map((index) => given[index]);
// The chosen puzzle is stored by its index in the input, which does not depend on the order in which they are listed.
const indexKey = `place:${given[0].key}:${given.length}`;
// A link or a reloaded tab has its puzzle in the address. Any other tab takes the latest.
export const firstPlace = placeInAddress() ?? Math.max(0, order.indexOf(store.read(indexKey)));

// Return the place of the puzzle that the address names, such as 6 for `#7`, or null if it names none.
export function placeInAddress() {
  const place = Number(location.hash.slice(1)) - 1;
  return puzzles[place] ? place : null;
}

// If the address names a puzzle that the page lacks, say so. The address stays, so that a reload can try it again.
export function showIfMissing(address, place) {
  if (!/^#\d+$/.test(address) || puzzles[Number(address.slice(1)) - 1]) return;
  const last = puzzles.length > 1 ? `Its puzzles go from 1 to ${puzzles.length}.` : "It has only one.";
  byId("missing").textContent = `This page has no puzzle ${address.slice(1)}. ${last}`;
  byId("instead").textContent = `Open puzzle ${place + 1}`;
  byId("no-such-puzzle").oncancel = byId("instead").onclick = () => showPuzzle(place);
  byId("no-such-puzzle").showModal();
  history.replaceState(null, "", new URL(address, location.href));
}

export function showPuzzle(place) {
  const puzzle = puzzles[place];
  for (const id of ["heading", "credit", "smallPrint"]) byId(id).textContent = puzzle[id];
  byId("stars").textContent = puzzle.stars ? "★".repeat(puzzle.stars).padEnd(MOST_STARS, "☆") : "";
  for (const rules of byId("rules").children) rules.hidden = rules.dataset.genre !== puzzle.genre;
  byId("choice").value = place;
  store.write(indexKey, order[place]);
  history.replaceState(null, "", new URL(`#${place + 1}`, location.href));
}

export function showSolved(place, solved) {
  byId("choice").options[place].text = label(place, solved);
}

function label(place, solved) {
  const { heading, stars } = puzzles[place];
  return `${place + 1}. ${heading}${stars ? ` ${stars}★` : ""}${solved ? " ✓" : ""}`;
}

// A game is slow to set up, so only one whose shading is right is asked about its notes.
const isDone = (puzzle) => isSolved(puzzle, savedProgress(puzzle)?.marks ?? "") && new Game(puzzle).solved;

byId("choice").append(...puzzles.map((each, place) => new Option(label(place, isDone(each)), place)));
byId("picker").hidden = puzzles.length < 2;
