// This module runs the controls for what the mouse draws and for the symmetry.

import { allow, byId, say, showSwitch } from "./dom.js";

function how({ mode, board }) {
  if (mode === "marks") return "Click to shade, right click for a dot. The verdict ignores marks; Fill keeps to them.";
  return [
    "Select a cell and type a number or ?.",
    board.genre.hasArrows && "Drag from it for an arrow.",
    board.genre.hasRooms && "Drag along the lines for borders.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function showTools(desk) {
  const { symmetry, symmetries, shaded, dotted } = desk.board;
  showSwitch("modes", desk.mode);
  say("how", how(desk));
  allow({ unmark: shaded.length + dotted.length });
  for (const option of byId("symmetry").options) option.disabled = !symmetries.includes(option.value);
  if (byId("symmetry").dataset.sent !== symmetry) byId("symmetry").value = symmetry;
  byId("symmetry").dataset.sent = symmetry;
}

// Return the panel's keyboard shortcuts.
export function listenToTools(desk) {
  for (const button of byId("modes").children) button.onclick = () => desk.choose({ mode: button.value });
  byId("unmark").onclick = () => desk.send({ do: "unmark" });
  byId("symmetry").onchange = ({ target }) => desk.send({ do: "symmetry", name: target.value });
  const swap = () => desk.choose({ mode: desk.mode === "clues" ? "marks" : "clues" });
  return { m: swap, f2: swap };
}
