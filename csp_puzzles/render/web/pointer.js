// This module handles mouse and touch for a `BoardView`. A mouse draws strokes; a finger only taps, so it can scroll.

const [LEFT_BUTTON, RIGHT_BUTTON] = [0, 2];

// `tap(cell)` is for a finger or a screen reader. `press(cell, isRight, event)` is for a mouse, and returns a stroke:
// its `enter(cell)` is called for each further cell, and its `end(event)`, if it has one, when the button is let go.
export function listenToPointer(view, { tap, press }) {
  const board = view.element;
  let stroke, last;
  let pressedByMouse = false;

  board.addEventListener("pointerdown", (event) => {
    pressedByMouse = event.pointerType === "mouse";
  });

  // Unlike `pointerdown`, this event counts clicks, so a page can hold back the second half of a double click.
  board.addEventListener("mousedown", (event) => {
    last = view.cellOf(event.target);
    const starts = pressedByMouse && last !== null && [LEFT_BUTTON, RIGHT_BUTTON].includes(event.button);
    stroke = starts ? press(last, event.button === RIGHT_BUTTON, event) : null;
  });

  board.addEventListener("pointermove", (event) => {
    const cell = view.cellOf(event.target);
    if (!stroke || !event.buttons || cell === null || cell === last) return;
    // A quick hand skips cells.
    const ray = view.grid.rays[last].find((each) => each.includes(cell)) ?? [cell];
    for (const each of ray.slice(0, ray.indexOf(cell) + 1)) stroke.enter(each);
    last = cell;
  });

  window.addEventListener("mouseup", (event) => {
    stroke?.end?.(event);
    stroke = null;
  });

  board.addEventListener("click", (event) => {
    const cell = view.cellOf(event.target);
    if (cell !== null && !(pressedByMouse && event.detail)) tap(cell);
  });

  board.addEventListener("contextmenu", (event) => event.preventDefault());
}
