// The panel for Fill, Add and Repair, whose results are proposals.

import { byId, counted, offer, say, sentence } from "./dom.js";
import { shownWords } from "./places.js";

const WORKING = { fill: "Filling…", add: "Adding numbers…", repair: "Repairing…" };
let wasWorking = false;

// Return the names of the controls that are set and have no effect on a repair.
function ignoredByRepair({ symmetry }) {
  const controls = {
    Level: byId("level").value,
    Symmetry: symmetry !== "none",
    "No numbers touch": byId("apart").checked,
    Themed: byId("themed").checked,
  };
  return Object.keys(controls).filter((name) => controls[name]);
}

function caveat({ proposal: { isRepeat }, board }) {
  if (board.proposed.how !== "repair") {
    const isLopsided = board.symmetry !== "none" && board.genre.hasRooms && !board.genre.numbersRooms;
    return [
      isRepeat && board.proposed.cells.length && "No other puzzle was found, so this one is a repeat.",
      isLopsided && "The symmetry holds for the rooms, not for the numbers.",
    ]
      .filter(Boolean)
      .join(" ");
  }
  const ignored = ignoredByRepair(board);
  return ignored.length ? `Repair ignores ${new Intl.ListFormat("en-GB").format(ignored)}.` : "";
}

function words(desk) {
  const [{ how, working, error }, { proposed }] = [desk.proposal, desk.board];
  if (working) return WORKING[how];
  if (error) return sentence(shownWords(desk, error));
  if (!proposed) return "";
  const { cells, changes } = proposed;
  // Fill and Add only write where no number was, but a repair may alter the setter's own.
  const named = proposed.how === "repair" ? `: ${changes.join("; ")}` : "";
  const summary = `This proposal changes ${counted(cells.length, "cell")}${named}. Your board stays until you take it.`;
  return `${cells.length ? summary : "No clue needs to change."} ${caveat(desk)}`.trim();
}

export function showProposal(desk) {
  const [{ how, working, error }, { proposed, genre }] = [desk.proposal, desk.board];
  const isIdle = !working && !proposed;
  const focused = document.activeElement;
  // A repair is always the same.
  const shown = {
    fill: isIdle,
    add: isIdle,
    repair: isIdle,
    take: proposed,
    again: proposed && proposed.how !== "repair",
    drop: !isIdle,
  };
  for (const [id, on] of Object.entries(shown)) byId(id).hidden = !on;
  say("drop", working ? "Stop" : "Discard");
  // The focus moves to the button that is wanted next.
  if (focused.id in shown && (focused.hidden || (focused.id === "drop" && wasWorking && !working))) {
    byId(proposed ? "take" : working ? "drop" : (how ?? "fill")).focus();
  }
  wasWorking = working;
  offer(byId("level"), [["", "any"], ...genre.levels.map((level) => [level, level])]);
  if (say("made", words(desk)) && (error || proposed)) byId("made").scrollIntoView({ block: "nearest" });
  byId("made").className = error ? "trouble" : "";
}

// Return the settings of the panel's controls.
export function chosenTheme() {
  const [apart, themed] = ["apart", "themed"].map((id) => byId(id).checked);
  return { level: Number(byId("level").value) || null, numbers: byId("numbers").value, apart, themed };
}

export function restoreTheme(theme) {
  byId("level").selectedIndex = Math.max(
    0,
    [...byId("level").options].findIndex(({ value }) => value === `${theme.level}`),
  );
  byId("numbers").value = theme.numbers ?? "";
  for (const id of ["apart", "themed"]) byId(id).checked = Boolean(theme[id]);
}

// Return the panel's keyboard shortcuts.
export function listenToProposals(desk) {
  const propose = (how) => desk.send({ do: how, ...chosenTheme() });
  for (const how of Object.keys(WORKING)) byId(how).onclick = () => propose(how);
  byId("again").onclick = () => propose(desk.board.proposed.how);
  for (const id of ["take", "drop"]) byId(id).onclick = () => desk.send({ do: id });
  return { g: () => byId("proposal").querySelector("button:not([hidden])").focus() };
}
