// The keyboard on a `BoardView`. The arrows move the cursor from wherever the focus is, unless a control uses them.

const ARROWS = ["arrowleft", "arrowright", "arrowup", "arrowdown"];
const USES_KEYS = "select, textarea, input:not([type=checkbox])";

// `anywhere` and `atCursor` give an action for each key, named in lower case, as in "u", "enter" or "ctrl+shift+z".
// Those of `atCursor` are given its cell, as is `moveTo`.
export function listenToKeys(view, { moveTo, anywhere, atCursor }) {
  function meaning(event) {
    const [{ cursor, grid }, key] = [view, event.key.toLowerCase()];
    if (event.altKey || event.target.matches(USES_KEYS)) return null;
    if (event.ctrlKey || event.metaKey) return anywhere[`ctrl+${event.shiftKey ? "shift+" : ""}${key}`];
    if (ARROWS.includes(key)) return () => moveTo(grid.rays[cursor][ARROWS.indexOf(key)][0] ?? cursor);
    const isOnBoard = view.element.contains(event.target) || event.target === document.body;
    return isOnBoard && key in atCursor ? () => atCursor[key](cursor) : anywhere[key];
  }

  document.addEventListener("keydown", (event) => {
    const action = meaning(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
