// The player's controls: what each tap, stroke and key does.

import { listenToKeys } from "#web/keys.js";
import { OPEN, SHADED, UNSHADED } from "#web/marks.js";
import { listenToPointer } from "#web/pointer.js";

// `player` has `game`, `makesDots`, `isInView(cell)`, `moveTo(cell)`, `tap(cell, mark)`, `drag(cell, mark)` and
// `actions`.
export function listen(view, player) {
  const { undo, redo, dots, hint, larger, smaller, next, previous } = player.actions;
  const tap = (cell) => player.tap(cell, pressedMark(player, cell, false));
  const dot = (cell) => view.grid.canShade(cell) && player.tap(cell, UNSHADED);
  const clear = (cell) => player.tap(cell, OPEN);
  // No key marks a cell that is out of view: it first brings the cursor back.
  const seen = (action) => (cell) => (player.isInView(cell) ? action(cell) : player.moveTo(cell));
  listenToPointer(view, { tap, press: (cell, isRight) => stroke(player, cell, isRight) });
  listenToKeys(view, {
    moveTo: player.moveTo,
    atCursor: { " ": seen(tap), enter: seen(tap), ".": seen(dot), backspace: seen(clear), delete: seen(clear) },
    anywhere: {
      ...{ u: undo, "ctrl+z": undo, r: redo, "ctrl+y": redo, "ctrl+shift+z": redo },
      ...{ d: dots, h: hint },
      ...{ n: next, p: previous, "+": larger, "=": larger, "-": smaller, "?": player.actions["list-keys"] },
    },
  });
}

// The switch to dots exchanges the two buttons, on any cell that can be shaded.
function pressedMark({ game, makesDots }, cell, isRight) {
  if (!game.rules.canShade(cell)) return game.nextMark(cell, { backwards: isRight });
  if (isRight === makesDots) return game.nextMark(cell);
  return game.marks[cell] === UNSHADED ? OPEN : UNSHADED;
}

// The first cell that can be shaded sets a stroke's mark. Any other is marked only if the stroke stays on it.
function stroke(player, pressed, isRight) {
  const { game } = player;
  const colour = (cell) => (Math.floor(cell / game.rules.width) + (cell % game.rules.width)) % 2;
  let start, mark;
  let hasLeft = false;

  function enter(cell) {
    hasLeft ||= cell !== pressed;
    if (!game.rules.canShade(cell)) return;
    if (!mark) {
      [start, mark] = [cell, pressedMark(player, cell, isRight)];
      return player.tap(cell, mark);
    }
    // Shaded cells never touch, so a shading stroke takes every other one.
    const isSpared = mark === SHADED ? colour(cell) !== colour(start) : game.marks[cell] === SHADED;
    if (!isSpared) player.drag(cell, mark);
  }

  function end() {
    if (!mark && !hasLeft) player.tap(pressed, pressedMark(player, pressed, isRight));
  }

  enter(pressed);
  return { enter, end };
}
