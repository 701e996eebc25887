// Draws a game as an ARIA grid. It has one tab stop, which the arrow keys move.

const MARK_CLASSES = { [SHADED]: "shaded", [UNSHADED]: "unshaded", [TRUE]: "true", [FALSE]: "false" };

class BoardView {
  constructor(element, game) {
    const { width, clues, rooms } = game.puzzle;
    Object.assign(this, { game, cursor: 0 });
    element.replaceChildren();
    element.style.setProperty("--columns", width);
    element.style.setProperty("--rows", clues.length / width);
    this.cells = clues.map((clue, cell) => {
      if (cell % width === 0) element.appendChild(document.createElement("div")).setAttribute("role", "row");
      const box = element.lastChild.appendChild(document.createElement("div"));
      box.setAttribute("role", "gridcell");
      box.dataset.cell = cell;
      box.tabIndex = cell === this.cursor ? 0 : -1;
      box.textContent = clue ?? "";
      box.className = "cell";
      box.classList.toggle("long", box.textContent.length > 2);
      box.classList.toggle("border-above", !!rooms && cell >= width && rooms[cell] !== rooms[cell - width]);
      box.classList.toggle("border-left", !!rooms && cell % width > 0 && rooms[cell] !== rooms[cell - 1]);
      return box;
    });
  }

  moveTo(cell, focus = true) {
    this.cells[this.cursor].tabIndex = -1;
    this.cursor = cell;
    this.cells[cell].tabIndex = 0;
    if (focus) this.cells[cell].focus();
  }

  // `flags` gives, for each class name, the set of cells that have it.
  show(marks, flags) {
    const { width, clues, rooms } = this.game.puzzle;
    this.cells.forEach((box, cell) => {
      for (const [mark, name] of Object.entries(MARK_CLASSES)) box.classList.toggle(name, marks[cell] === mark);
      for (const [name, cells] of Object.entries(flags)) box.classList.toggle(name, cells.has(cell));
      const words = [
        `Row ${Math.floor(cell / width) + 1}, column ${(cell % width) + 1}`,
        rooms && `room ${rooms[cell] + 1}`,
        clues[cell] === "?" ? "hidden number" : clues[cell] !== null && `number ${clues[cell]}`,
        MARK_CLASSES[marks[cell]] ?? (clues[cell] === null && "empty"),
        flags.met.has(cell) && "met",
        flags.broken.has(cell) && "breaks a rule",
      ];
      box.setAttribute("aria-label", words.filter(Boolean).join(", "));
    });
  }
}
