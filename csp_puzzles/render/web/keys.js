// The keyboard. The arrows move the cursor from wherever the focus is, unless a control uses them itself.

import { OPEN, UNSHADED } from "#play/rules.js";

const ARROWS = { ArrowLeft: 0, ArrowRight: 1, ArrowUp: 2, ArrowDown: 3 };
const LETTERS = { u: "undo", r: "redo", h: "hint", "+": "larger", "=": "larger", "-": "smaller" };

// `player` has `game`, `cursor`, `moveTo(cell)`, `tap(cell, mark)` and `actions`.
export function listenToKeys(board, player) {
  function meaning(event) {
    const { game, cursor, actions } = player;
    const key = event.key.toLowerCase();
    if (event.altKey || event.target.tagName === "SELECT") return null;
    if (event.ctrlKey || event.metaKey) return actions[{ z: event.shiftKey ? "redo" : "undo", y: "redo" }[key]];
    if (event.key in ARROWS) return () => player.moveTo(game.rules.rays[cursor][ARROWS[event.key]][0] ?? cursor);
    if (key in LETTERS) return actions[LETTERS[key]];
    if (!board.contains(event.target) && event.target !== document.body) return null;
    if (key === " " || key === "enter") return () => player.tap(cursor, game.nextMark(cursor));
    if (key === "." && game.rules.canShade(cursor)) return () => player.tap(cursor, UNSHADED);
    return key === "backspace" || key === "delete" ? () => player.tap(cursor, OPEN) : null;
  }

  document.addEventListener("keydown", (event) => {
    const action = meaning(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
