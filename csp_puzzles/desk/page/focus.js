// Focus handling, so that keys and clicks reach what the setter meant them for.

// The buttons that are replaced by something else once they are pressed.
const PASSING_BUTTONS = "dialog button, #proposal button, #resume";

// A control keeps the keys only if the keyboard reached it, or if it takes text. `cellKeys` are those that edit a cell.
export function sendKeysToBoard(view, cellKeys) {
  let wasPointer = false;

  function isForBoard({ key, target, ctrlKey, metaKey }) {
    if (key === "Tab" || target.matches("#numbers, #other-number") || document.querySelector("dialog[open]"))
      return false;
    if (ctrlKey || metaKey) return wasPointer && getSelection().isCollapsed; // text that is selected is being copied
    // The page itself hands the focus to such a button, as to Take, so the keys that press it are its own.
    if ([" ", "Enter"].includes(key) && target.matches(PASSING_BUTTONS)) return false;
    if (wasPointer || target.matches("body, .scroller")) return true;
    return key !== " " && key.toLowerCase() in cellKeys && !target.matches("select");
  }

  function onKey(event) {
    if (event.key === "Shift") return;
    if (event.repeat && event.key === "Enter" && event.target.matches(PASSING_BUTTONS)) event.preventDefault();
    if (isForBoard(event)) view.moveTo(view.cursor);
    wasPointer = false;
  }

  window.addEventListener("keydown", onKey, { capture: true });
  window.addEventListener("pointerdown", () => {
    wasPointer = true;
  });
}

// The second half of a double click must not land on whatever has taken a button's place, such as Stop after Fill.
export function ignoreStrayClicks() {
  let wasPassing = false;

  function onClick(event) {
    if (event.detail < 2) wasPassing = Boolean(event.target.closest(PASSING_BUTTONS));
    else if (wasPassing) {
      event.stopPropagation();
      event.preventDefault();
    }
  }

  for (const type of ["mousedown", "click"]) window.addEventListener(type, onClick, { capture: true });
}
