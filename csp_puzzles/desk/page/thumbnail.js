// A small picture of a board, by which a setter knows an earlier draft.

import { element } from "./dom.js";

const [SIDE, MARGIN, LEAST_FOR_DIGITS] = [112, 1, 7]; // in CSS pixels
const SHARPNESS = 3; // canvas pixels to each of those
const [PAPER, GRID, INK, MARK] = ["#fff", "#c4c6cc", "#1d2026", "#757a84"];

// The board is as Python's `thumbnail` gives it.
export function thumbnail({ width, height, clues, borders, shaded, dotted, hasCircles }) {
  const canvas = element("canvas", { width: SIDE * SHARPNESS, height: SIDE * SHARPNESS, ariaHidden: true });
  const [pen, size] = [canvas.getContext("2d"), (SIDE - 2 * MARGIN) / Math.max(width, height)];
  const cornerOf = (cell) => [(cell % width) * size, Math.floor(cell / width) * size];
  const middleOf = (cell) => cornerOf(cell).map((each) => each + size / 2);

  function square(cell, share, colour) {
    pen.fillStyle = colour;
    pen.fillRect(...middleOf(cell).map((each) => each - (share * size) / 2), share * size, share * size);
  }

  function clue(cell, text, colour) {
    if (size < LEAST_FOR_DIGITS) return square(cell, 0.6, colour);
    Object.assign(pen, { fillStyle: colour, lineWidth: 0.5 });
    if (!hasCircles || text !== "?") pen.fillText(text, ...middleOf(cell), 0.9 * size);
    if (!hasCircles) return;
    pen.beginPath();
    pen.arc(...middleOf(cell), 0.45 * size, 0, 2 * Math.PI);
    pen.stroke();
  }

  pen.scale(SHARPNESS, SHARPNESS);
  pen.translate((SIDE - width * size) / 2, (SIDE - height * size) / 2);
  pen.fillStyle = GRID;
  pen.fillRect(0, 0, width * size, height * size);
  const isShaded = new Set(shaded);
  for (let cell = 0; cell < width * height; cell++) square(cell, 0.94, isShaded.has(cell) ? INK : PAPER);
  for (const cell of dotted) square(cell, 0.2, MARK);
  const font = `600 ${0.75 * size}px system-ui, sans-serif`;
  Object.assign(pen, { font, textAlign: "center", textBaseline: "middle", strokeStyle: INK });
  for (const [cell, text] of clues) clue(cell, text, isShaded.has(cell) ? PAPER : INK);
  pen.lineWidth = Math.min(1.6, size / 4);
  for (const [one, other] of borders) {
    pen.strokeRect(...cornerOf(other), ...(other - one === width ? [size, 0] : [0, size]));
  }
  pen.strokeRect(0, 0, width * size, height * size);
  return canvas;
}
