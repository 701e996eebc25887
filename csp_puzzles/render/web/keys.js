// Keyboard input for a `BoardView`. The arrows move the cursor unless a control uses them.

export const ARROWS = ["arrowleft", "arrowright", "arrowup", "arrowdown"];
const USES_KEYS = "select, textarea, input:not([type=checkbox]), dialog[open], dialog[open] *";

// `anywhere` and `atCursor` give an action for each key, named in lower case, as in "u", "enter" or "ctrl+shift+z".
// Those of `atCursor` are given its cell and the event. One of them may be for an arrow, as in "shift+arrowup".
export function listenToKeys(view, { moveTo, anywhere, atCursor }) {
  function meaning(event) {
    const [{ cursor, grid }, name] = [view, event.key.toLowerCase()];
    const key = event.shiftKey && `shift+${name}` in atCursor ? `shift+${name}` : name;
    if (event.altKey || document.activeElement.matches(USES_KEYS)) return null;
    if (event.ctrlKey || event.metaKey) return anywhere[`ctrl+${event.shiftKey ? "shift+" : ""}${name}`];
    if (ARROWS.includes(key)) return () => moveTo(grid.rays[cursor][ARROWS.indexOf(key)][0] ?? cursor);
    if (!(key in atCursor)) return anywhere[key];
    // No key changes a cell whose cursor does not show: it first brings the cursor out.
    if (view.ring.offsetWidth) return () => atCursor[key](cursor, event);
    return document.activeElement.matches("body, .scroller, .cell") ? () => moveTo(cursor) : null;
  }

  document.addEventListener("keydown", (event) => {
    const action = meaning(event);
    view.element.classList.add("keyed");
    if (!action) return;
    event.preventDefault();
    action();
  });
}
