// Mouse and touch. A mouse marks as it drags, as on puzz.link. A finger only taps, so scrolling marks nothing.

import { OPEN, SHADED, UNSHADED } from "#play/rules.js";

const RIGHT_BUTTON = 2;

// `player` has `game`, `tap(cell, mark)` and `drag(cell, mark)`.
export function listenToPointer(board, player) {
  let stroke = null;
  let pressedByMouse = false;
  const cellOf = (element) => (element?.dataset?.cell ? Number(element.dataset.cell) : null);

  board.addEventListener("pointerdown", (event) => {
    const cell = cellOf(event.target);
    pressedByMouse = event.pointerType === "mouse";
    if (!pressedByMouse || cell === null || ![0, RIGHT_BUTTON].includes(event.button)) return;
    const { game } = player;
    const canShade = game.rules.canShade(cell);
    let mark = game.nextMark(cell, event.button === RIGHT_BUTTON ? -1 : 1);
    if (event.button === RIGHT_BUTTON && canShade) mark = game.marks[cell] === UNSHADED ? OPEN : UNSHADED;
    stroke = canShade ? { mark, start: cell, last: cell } : null;
    player.tap(cell, mark);
  });

  board.addEventListener("pointermove", (event) => {
    const cell = cellOf(event.target);
    if (!stroke || !event.buttons || cell === null || cell === stroke.last) return;
    const { rules, marks } = player.game;
    const colour = (each) => (Math.floor(each / rules.width) + (each % rules.width)) % 2;
    // A quick hand skips cells. Shaded cells never touch, so a shading stroke takes every other one.
    const ray = rules.rays[stroke.last].find((each) => each.includes(cell)) ?? [cell];
    for (const each of ray.slice(0, ray.indexOf(cell) + 1).filter((other) => rules.canShade(other))) {
      const isSpared = stroke.mark === SHADED ? colour(each) !== colour(stroke.start) : marks[each] === SHADED;
      if (!isSpared) player.drag(each, stroke.mark);
    }
    stroke.last = cell;
  });

  window.addEventListener("pointerup", () => {
    stroke = null;
  });

  board.addEventListener("click", (event) => {
    const cell = cellOf(event.target);
    if (cell !== null && !(pressedByMouse && event.detail)) player.tap(cell, player.game.nextMark(cell));
  });

  board.addEventListener("contextmenu", (event) => event.preventDefault());
}
