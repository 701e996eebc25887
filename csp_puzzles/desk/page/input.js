// Clicks, drags and keys on the board, turned into requests. They work much as in puzz.link's editor.

import { ARROWS, listenToKeys } from "#web/keys.js";
import { listenToPointer } from "#web/pointer.js";
import { listenToBorders } from "./borders.js";
import { ignoreStrayClicks, sendKeysToBoard } from "./focus.js";
import { hasStrokes } from "./tools.js";

// Both are in the order of a cell's rays.
const [ARROW_SIGNS, BORDER_KEYS] = ["←→↑↓", "adws"];
// A digit that comes this soon joins the one before it, if a cell of the board could hold the result.
const JOIN_MS = 1000;
// A click may slip by a few pixels. A drag for an arrow goes at least this share of a cell.
const [SLIP_PIXELS, ARROW_DRAG] = [4, 0.2];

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
  const { view, select, moveTo, sendAt } = desk;
  const borders = listenToBorders(desk, newStroke);

  function type(cell, number, { timeStamp, repeat }) {
    if (repeat) return;
    const mayJoin = timeStamp - (desk.lastAction.typedAt ?? -Infinity) < JOIN_MS;
    const stroke = mayJoin ? desk.lastAction.stroke : newStroke();
    sendAt(cell, { do: mayJoin ? "digit" : "number", number, stroke });
    desk.lastAction = { typedAt: timeStamp, stroke };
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

  // A click counts only straight after another on the same cell, and never on a proposal, which it would accept.
  const wouldCount = (cell) => desk.lastAction.clicked === cell && !desk.board.proposed;

  function click(cell, step) {
    if (step) sendAt(cell, { do: "next", step });
    desk.lastAction = { clicked: cell };
  }

  function tap(cell) {
    const step = wouldCount(cell) ? 1 : 0;
    select(cell);
    if (desk.mode === "marks") mark(cell, nextMark(desk, cell));
    else if (!borders.isDrawing()) click(cell, step);
  }

  // Shaded cells never touch, so a shading stroke takes every other one.
  function markingStroke(pressed, isRight) {
    const shades = isRight ? (markAt(desk, pressed) === false ? null : false) : nextMark(desk, pressed);
    const [stroke, colour] = [newStroke(), (cell) => desk.placeOf(cell).reduce((row, col) => row + col) % 2];
    const isSpared = (cell) => (shades ? colour(cell) !== colour(pressed) : shades === false && markAt(desk, cell));
    select(pressed);
    mark(pressed, shades, stroke);
    return { enter: (cell) => isSpared(cell) || mark(cell, shades, stroke) };
  }

  function clueStroke(pressed, isRight, start) {
    const step = wouldCount(pressed) ? (isRight ? -1 : 1) : 0;
    const { hasArrows } = desk.board.genre;
    let hasLeft = false;

    function enter(cell) {
      const side = view.grid.rays[pressed].findIndex((ray) => ray[0] === cell);
      if (!hasLeft && side >= 0 && hasArrows && !borders.isDrawing()) point(pressed, side);
      hasLeft = true;
    }

    function end({ clientX, clientY }) {
      if (hasLeft || borders.isDrawing()) return;
      const [across, down] = [clientX - start.clientX, clientY - start.clientY];
      const lengths = [-across, across, -down, down];
      const length = Math.max(...lengths);
      if (length <= SLIP_PIXELS) click(pressed, step);
      else if (hasArrows && length >= ARROW_DRAG * view.cells[0].offsetWidth) point(pressed, lengths.indexOf(length));
    }

    select(pressed);
    return { enter, end };
  }

  const sides = [0, 1, 2, 3];
  const shifted = (side) => (cell) => (desk.board.genre.hasArrows ? point : border)(cell, side);
  const atCursor = {
    ...Array.from({ length: 10 }, (_, digit) => (cell, event) => type(cell, digit, event)),
    ...Object.fromEntries(sides.map((side) => [`shift+${ARROWS[side]}`, shifted(side)])),
    ...Object.fromEntries(sides.map((side) => [BORDER_KEYS[side], (cell) => border(cell, side)])),
    ...{ "?": hide, "-": hide, x: toggleMark(true), "#": toggleMark(true), ".": toggleMark(false) },
    ...{ backspace: clear, delete: clear, " ": (cell) => (desk.mode === "marks" ? tap : clear)(cell) },
  };
  const press = (...how) => (desk.mode === "marks" ? markingStroke : clueStroke)(...how);
  listenToPointer(view, { tap, press, fingersDraw: () => hasStrokes(desk) });
  listenToKeys(view, { moveTo, anywhere, atCursor });
  sendKeysToBoard(view, atCursor);
  ignoreStrayClicks();
  // Otherwise a quick stroke counts as a fling, and the browser spends the next tap on stopping it.
  const holdStill = (event) =>
    event.touches.length === 1 && event.cancelable && hasStrokes(desk) && event.preventDefault();
  view.element.parentNode.addEventListener("touchmove", holdStill, { passive: false });
  window.addEventListener("blur", desk.forgetAction);
  window.addEventListener("pointerdown", ({ target }) => view.cellOf(target) === null && desk.forgetAction());
}
