// Mouse, touch and pen input for a `BoardView`. A mouse draws strokes. A finger or a pen taps, and is left free to
// scroll unless the page asks for its strokes too.

const [LEFT_BUTTON, RIGHT_BUTTON] = [0, 2];
const TAP_PIXELS = 8; // a tap may slip this far

// `tap(cell)` is for a finger or a screen reader. `press(cell, isRight, event)` is for a mouse, and returns a stroke:
// its `enter(cell)` is called for each further cell, and its `end(event)`, if it has one, when the button is let go.
// While `fingersDraw()` is true, a finger or a pen that moves calls `press` too. The page must then set `touch-action`.
export function listenToPointer(view, { tap, press, fingersDraw = () => false }) {
  const board = view.element;
  let stroke, last, touch;
  let pressedByMouse = false;
  let hasDragged = false;

  board.addEventListener("pointerdown", (event) => {
    pressedByMouse = event.pointerType === "mouse";
    hasDragged = false;
    stroke = null;
    last = view.cellOf(event.target);
    // A second finger ends the stroke, since two fingers scroll.
    touch = !pressedByMouse && event.isPrimary && last !== null && fingersDraw() ? event : null;
    if (touch) event.target.releasePointerCapture(event.pointerId); // so that each move names the cell under it
  });

  // Unlike `pointerdown`, this event counts clicks, so a page can hold back the second half of a double click.
  board.addEventListener("mousedown", (event) => {
    if (!pressedByMouse) return;
    last = view.cellOf(event.target);
    const starts = last !== null && [LEFT_BUTTON, RIGHT_BUTTON].includes(event.button);
    stroke = starts ? press(last, event.button === RIGHT_BUTTON, event) : null;
  });

  board.addEventListener("pointermove", (event) => {
    if (touch && !stroke && Math.hypot(event.clientX - touch.clientX, event.clientY - touch.clientY) > TAP_PIXELS) {
      stroke = press(last, touch.button === RIGHT_BUTTON, touch);
      hasDragged = true;
    }
    const cell = view.cellOf(event.target);
    if (!stroke || !event.buttons || cell === null || cell === last) return;
    // A fast pointer skips cells.
    const ray = view.grid.rays[last].find((each) => each.includes(cell)) ?? [cell];
    for (const each of ray.slice(0, ray.indexOf(cell) + 1)) stroke.enter(each);
    last = cell;
  });

  function end(event) {
    if (event.type !== "pointercancel") stroke?.end?.(event);
    stroke = null;
    touch = null;
  }

  window.addEventListener("mouseup", end);
  for (const type of ["pointerup", "pointercancel"]) window.addEventListener(type, (event) => touch && end(event));

  board.addEventListener("click", (event) => {
    const cell = view.cellOf(event.target);
    if (cell !== null && !((pressedByMouse || hasDragged) && event.detail)) tap(cell);
  });

  board.addEventListener("contextmenu", (event) => event.preventDefault());
}
