// This module runs the panel for Fill, Add and Repair, whose results are proposals.

import { byId, counted, offer, say, sentence } from "./dom.js";

const WORKING = { fill: "Filling…", add: "Adding numbers…", repair: "Repairing…" };
let wasWorking = false;

function words({ proposal: { how, working, error }, board: { proposed } }) {
  if (working) return WORKING[how];
  if (error) return sentence(error);
  if (!proposed) return "";
  if (!proposed.length) return "No clue needs to change.";
  return `This proposal changes ${counted(proposed.length, "cell")}. It is not saved until you take it.`;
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
    again: proposed && how !== "repair",
    drop: !isIdle,
  };
  for (const [id, on] of Object.entries(shown)) byId(id).hidden = !on;
  say("drop", working ? "Stop" : "Discard");
  // The keyboard's place goes on to the button that is wanted next.
  if (focused.id in shown && (focused.hidden || (focused.id === "drop" && wasWorking && !working))) {
    byId(proposed ? "take" : working ? "drop" : (how ?? "fill")).focus();
  }
  wasWorking = working;
  offer(byId("level"), [["", "any"], ...genre.levels.map((level) => [level, level])]);
  say("made", words(desk));
  byId("made").className = error ? "trouble" : "";
}

// Return the panel's keyboard shortcuts.
export function listenToProposals(desk) {
  function propose(how) {
    const [apart, themed] = ["apart", "themed"].map((id) => byId(id).checked);
    desk.send({ do: how, level: Number(byId("level").value) || null, numbers: byId("numbers").value, apart, themed });
  }
  for (const how of Object.keys(WORKING)) byId(how).onclick = () => propose(how);
  byId("again").onclick = () => propose(desk.proposal.how);
  for (const id of ["take", "drop"]) byId(id).onclick = () => desk.send({ do: id });
  return { g: () => byId("proposal").querySelector("button:not([hidden])").focus() };
}
