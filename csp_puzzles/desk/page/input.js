// This module turns clicks, drags and keys on the board into requests, much as puzz.link's editor does.

import { ARROWS, listenToKeys } from "#web/keys.js";
import { listenToPointer } from "#web/pointer.js";
import { listenToBorders } from "./borders.js";

// Both are in the order of a cell's rays.
const [ARROW_SIGNS, BORDER_KEYS] = ["←→↑↓", "adws"];
const QUICK_MS = 400;

const newStroke = () => crypto.randomUUID();

// Return true for a shaded cell, false for a dot, and null for no mark.
function markAt({ board }, cell) {
  return board.shaded.includes(cell) || (board.dotted.includes(cell) ? false : null);
}

function nextMark(desk, cell) {
  const mark = markAt(desk, cell);
  return mark === null ? desk.view.grid.canShade(cell) : mark ? false : null;
}

export function listenToInput(desk, anywhere) {
  const { view, moveTo, sendAt } = desk;
  const borders = listenToBorders(desk, newStroke);
  let lastPressed;

  // A digit may join the one before it, if nothing else was done between them.
  function type(cell, number) {
    const { stroke, typedAt } = desk.lastRequest;
    const isQuick = performance.now() - typedAt < QUICK_MS;
    const request = { number, isQuick, stroke: isQuick ? stroke : newStroke(), typedAt: performance.now() };
    sendAt(cell, { do: typedAt ? "digit" : "number", ...request });
  }

  const mark = (cell, shades, stroke) => sendAt(cell, { do: "mark", shades, stroke });
  const toggleMark = (shades) => (cell) => mark(cell, markAt(desk, cell) === shades ? null : shades);
  const hide = (cell) => sendAt(cell, { do: "number", number: null });
  const point = (cell, side) => sendAt(cell, { do: "arrow", arrow: ARROW_SIGNS[side] });
  const clear = (cell) => (desk.mode === "marks" ? mark(cell, null) : sendAt(cell, { do: "clear" }));

  function border(cell, side) {
    const [other] = view.grid.rays[cell][side];
    if (!desk.board.genre.hasRooms || other === undefined) return;
    sendAt(cell, { do: "border", other: desk.placeOf(other) });
  }

  function tap(cell, step = 1, wasSelected = cell === view.cursor) {
    moveTo(cell);
    if (desk.mode === "marks") mark(cell, nextMark(desk, cell));
    else if (wasSelected) sendAt(cell, { do: "next", step });
  }

  // Shaded cells never touch, so a shading stroke takes every other one.
  function markingStroke(pressed, isRight) {
    const shades = isRight ? (markAt(desk, pressed) === false ? null : false) : nextMark(desk, pressed);
    const [stroke, colour] = [newStroke(), (cell) => desk.placeOf(cell).reduce((row, col) => row + col) % 2];
    const isSpared = (cell) => (shades ? colour(cell) !== colour(pressed) : shades === false && markAt(desk, cell));
    moveTo(pressed);
    mark(pressed, shades, stroke);
    return { enter: (cell) => isSpared(cell) || mark(cell, shades, stroke) };
  }

  function clueStroke(pressed, isRight) {
    const wasSelected = pressed === view.cursor && pressed === lastPressed;
    let hasLeft = false;
    lastPressed = pressed;
    moveTo(pressed);
    return {
      enter(cell) {
        const side = view.grid.rays[pressed].findIndex((ray) => ray[0] === cell);
        if (!hasLeft && side >= 0 && desk.board.genre.hasArrows && !borders.isDrawing()) point(pressed, side);
        hasLeft = true;
      },
      end: () => hasLeft || borders.isDrawing() || tap(pressed, isRight ? -1 : 1, wasSelected),
    };
  }

  const sides = [0, 1, 2, 3];
  const shifted = (side) => (cell) => (desk.board.genre.hasArrows ? point : border)(cell, side);
  listenToPointer(view, { tap, press: (...how) => (desk.mode === "marks" ? markingStroke : clueStroke)(...how) });
  listenToKeys(view, {
    moveTo,
    anywhere,
    atCursor: {
      ...Array.from({ length: 10 }, (_, digit) => (cell) => type(cell, digit)),
      ...Object.fromEntries(sides.map((side) => [`shift+${ARROWS[side]}`, shifted(side)])),
      ...Object.fromEntries(sides.map((side) => [BORDER_KEYS[side], (cell) => border(cell, side)])),
      ...{ "?": hide, "-": hide, x: toggleMark(true), "#": toggleMark(true), ".": toggleMark(false) },
      ...{ backspace: clear, delete: clear, " ": (cell) => (desk.mode === "marks" ? tap : clear)(cell) },
    },
  });
}
