// A `Grid` and its marks, drawn as an ARIA grid with numbered rows and columns. The board's only tab stop is its
// cursor.

import { FALSE, SHADED, TRUE, UNSHADED } from "#web/marks.js";

const MARK_CLASSES = { [SHADED]: "shaded", [UNSHADED]: "unshaded", [TRUE]: "true", [FALSE]: "false" };
const ARROW_WORDS = { "←": "left", "→": "right", "↑": "up", "↓": "down" };

function addTo(parent, className, textContent = "") {
  return parent.appendChild(Object.assign(document.createElement("div"), { className, textContent }));
}

function setClue(box, number, arrow) {
  if (box.textContent === number && box.dataset.arrow === ARROW_WORDS[arrow]) return;
  for (const part of box.querySelectorAll(".number, .arrow")) part.remove();
  delete box.dataset.arrow;
  box.classList.toggle("numbered", number !== "");
  if (number) addTo(box, "number", number).style.setProperty("--digits", number.length);
  if (!arrow) return;
  box.dataset.arrow = ARROW_WORDS[arrow];
  addTo(box, "arrow");
}

function clueWords(grid, cell) {
  const [number, arrow] = grid.clueParts(cell);
  if (grid.isBareBlack(cell)) return ["given"];
  if (number && grid.hasCircles) return [number === "?" ? "empty circle" : `circled number ${number}`];
  return [number === "?" ? "hidden number" : number && `number ${number}`, arrow && `arrow ${ARROW_WORDS[arrow]}`];
}

export class BoardView {
  // `flagWords` gives what a screen reader says of each flag that `show` may be given.
  constructor(element, flagWords = {}) {
    const ring = Object.assign(document.createElement("div"), { className: "cursor" });
    element.addEventListener("focusin", ({ target }) => this.moveTo(this.cellOf(target) ?? this.cursor, false));
    Object.assign(this, { element, ring, flagWords, flagNames: new Set() });
  }

  draw(grid) {
    const [{ element }, { width }] = [this, grid];
    Object.assign(this, { grid, cursor: 0, cells: [] });
    element.replaceChildren();
    element.style.setProperty("--columns", width);
    element.style.setProperty("--rows", grid.height);
    const top = addTo(element, "labels");
    top.ariaHidden = true;
    for (let col = 0; col <= width; col++) addTo(top, "label", col || "");
    for (const [number, cells] of grid.rows.entries()) {
      const row = addTo(element, "row");
      row.setAttribute("role", "row");
      addTo(row, "label", number + 1).ariaHidden = true;
      for (const cell of cells) {
        const box = addTo(row, "cell");
        box.setAttribute("role", "gridcell");
        box.dataset.cell = cell;
        box.tabIndex = -1;
        this.cells.push(box);
      }
    }
    this.reprint();
    this.moveTo(0, false);
  }

  // Show the grid's clues and rooms afresh. The cells' elements stay, and so do the focus and any stroke.
  reprint() {
    const { width, clues, hasCircles } = this.grid;
    for (const [cell, box] of this.cells.entries()) {
      setClue(box, ...this.grid.clueParts(cell));
      box.classList.toggle("always-shaded", this.grid.isAlwaysShaded(cell));
      box.classList.toggle("bare-black", this.grid.isBareBlack(cell));
      box.classList.toggle("circled", hasCircles && clues[cell] !== null);
      box.classList.toggle("empty-circle", hasCircles && clues[cell] === "?");
      box.classList.toggle("border-above", cell < width || this.grid.hasBorder(cell - width, cell));
      box.classList.toggle("border-left", cell % width === 0 || this.grid.hasBorder(cell - 1, cell));
    }
  }

  cellOf(target) {
    return target.dataset?.cell ? Number(target.dataset.cell) : null;
  }

  moveTo(cell, focus = true) {
    this.cells[this.cursor].tabIndex = -1;
    this.cursor = cell;
    this.cells[cell].tabIndex = 0;
    if (this.ring.parentNode !== this.cells[cell]) this.cells[cell].append(this.ring);
    if (focus) this.cells[cell].focus({ preventScroll: true });
  }

  // Show the marks. `flags` gives the cells that have each class name, and a name that it leaves out is taken off.
  show(marks, flags) {
    const { width, clues, roomOf } = this.grid;
    for (const name of Object.keys(flags)) this.flagNames.add(name);
    const sets = [...this.flagNames].map((name) => [name, new Set(flags[name])]);
    for (const [cell, box] of this.cells.entries()) {
      const shown = this.grid.isAlwaysShaded(cell) ? SHADED : marks[cell];
      for (const [mark, name] of Object.entries(MARK_CLASSES)) box.classList.toggle(name, shown === mark);
      for (const [name, cells] of sets) box.classList.toggle(name, cells.has(cell));
      const words = [
        `Row ${Math.floor(cell / width) + 1}, column ${(cell % width) + 1}`,
        roomOf && `room ${roomOf[cell] + 1}`,
        this.grid.hasLooseBorder(cell - width, cell) && "border above",
        this.grid.hasLooseBorder(cell - 1, cell) && "border to the left",
        ...clueWords(this.grid, cell),
        MARK_CLASSES[shown] ?? (clues[cell] === null && "empty"),
        ...sets.map(([name, cells]) => cells.has(cell) && this.flagWords[name]),
      ];
      const label = words.filter(Boolean).join(", ");
      if (box.getAttribute("aria-label") !== label) box.setAttribute("aria-label", label);
    }
  }
}
