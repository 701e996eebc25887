// The list of each number that the selected cell could hold, with the verdict that would follow.

import { byId, element, say, sentence } from "./dom.js";
import { shownWords } from "./places.js";

let listed;

function outcomeWords({ verdict, open, level }) {
  if (verdict === "multiple") return open ? `${open} open` : "several";
  if (verdict === "failed") return "fails";
  return { unique: level ? `unique, level ${level}` : "unique", none: "no answer", undecided: "undecided" }[verdict];
}

function button(desk, clue) {
  function onclick() {
    const request = { null: { do: "clear" }, "?": { do: "number", number: null } }[clue] ?? { do: "clue", clue };
    desk.sendAt(desk.view.cursor, request);
    desk.view.moveTo(desk.view.cursor);
  }
  return element("button", { value: clue ?? "", onclick }, element("b", {}, clue ?? "none"), " ", element("small"));
}

function hiddenWords({ hasCircles, alwaysShadesNumbers }) {
  if (hasCircles) return "empty circle";
  return alwaysShadesNumbers ? "black cell" : "for Fill";
}

// Return why the cell has no outcomes, or why the first number that fails has none.
function troubleWords(options) {
  const failing = options.values?.find((clue) => options[clue]?.verdict === "failed");
  if (options.reason) return sentence(options.reason);
  return failing === undefined ? "" : sentence(`with ${failing} here: ${options[failing].reason}`);
}

// A number that is not listed, and that typed digits would not join into, can be written in a field of its own.
export function listenToOptions(desk) {
  byId("other").onsubmit = (event) => {
    event.preventDefault();
    desk.sendAt(desk.view.cursor, { do: "number", number: byId("other-number").valueAsNumber });
    byId("other").reset();
    desk.view.moveTo(desk.view.cursor);
  };
}

export function showOptions(desk) {
  const { view, options, analysis } = desk;
  // Until the server has heard of a move, its options are another cell's.
  const isCurrent = options.cell === view.cursor;
  const isOfRoom = desk.board.genre.numbersRooms;
  say("cell-name", `If ${isOfRoom ? "the room at " : ""}${view.grid.name(view.cursor)} held`);
  byId("options").classList.toggle("arrows", desk.board.genre.hasArrows);
  if (options.values && listed !== `${options.values}`) {
    listed = `${options.values}`;
    byId("options").replaceChildren(...[null, "?", ...options.values].map((clue) => button(desk, clue)));
  }
  say("cell-trouble", isCurrent ? shownWords(desk, troubleWords(options)) : "");
  const isWorking = analysis.verdict !== "unfinished" && !options.reason && !desk.isLost;
  for (const each of byId("options").children) {
    const outcome = isCurrent ? options[each.value] : null;
    each.className = outcome?.verdict ?? "";
    each.lastChild.textContent = outcome
      ? outcomeWords(outcome)
      : each.value === "?"
        ? hiddenWords(desk.board.grid)
        : isWorking
          ? "…"
          : "";
    each.setAttribute("aria-current", isCurrent && each.value === `${options.clue ?? ""}`);
  }
}
