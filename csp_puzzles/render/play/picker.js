// The page's puzzles: their list, the words that stand beside the chosen one, and which that was last time.

import { isSolved, savedProgress } from "#play/game.js";
import { store } from "#play/store.js";

const MOST_STARS = 5;

const byId = (id) => document.getElementById(id);
export const puzzles = JSON.parse(byId("puzzles").textContent);
const placeKey = `place:${puzzles[0].key}:${puzzles.length}`;
// A tab that is reloaded keeps its own place, and a new one takes the latest.
export const firstPlace = [history.state?.[placeKey], store.read(placeKey), 0].find((each) => puzzles[each]);

export function showPuzzle(place) {
  const puzzle = puzzles[place];
  for (const id of ["heading", "credit", "smallPrint"]) byId(id).textContent = puzzle[id];
  byId("stars").textContent = puzzle.stars ? "★".repeat(puzzle.stars).padEnd(MOST_STARS, "☆") : "";
  for (const rules of byId("rules").children) rules.hidden = rules.dataset.genre !== puzzle.genre;
  byId("choice").value = place;
  store.write(placeKey, place);
  history.replaceState({ [placeKey]: place }, "");
}

export function showSolved(place, solved) {
  byId("choice").options[place].text = label(place, solved);
}

function label(place, solved) {
  const { heading, stars } = puzzles[place];
  return `${place + 1}. ${heading}${stars ? ` ${stars}★` : ""}${solved ? " ✓" : ""}`;
}

byId("choice").append(
  ...puzzles.map((each, place) => new Option(label(place, isSolved(each, savedProgress(each)?.marks ?? "")), place)),
);
byId("picker").hidden = puzzles.length < 2;
