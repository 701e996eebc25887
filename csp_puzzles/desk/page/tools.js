// The controls for what the pointer draws and for the symmetry.

import { allow, byId, say, showSwitch } from "./dom.js";

// Return whether a drag on the board draws anything. If not, a finger is free to scroll.
export const hasStrokes = ({ mode, board: { genre } }) => mode === "marks" || genre.hasRooms || genre.hasArrows;

function how({ mode, board }) {
  if (mode === "marks") return "Click to shade, and again for a dot. The verdict ignores marks; Fill keeps to them.";
  return [
    "Select a cell and type a number or ?, or pick one from the list.",
    board.grid.hasCircles && "A ? is an empty circle.",
    board.grid.alwaysShadesNumbers && "A ? is a black cell with no number.",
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
  byId("scroller").classList.toggle("draws", hasStrokes(desk));
  byId("symmetry").parentNode.hidden = symmetries.length === 1;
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
