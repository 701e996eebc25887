// Signs at the edges of the board's visible part, which point to cells beyond them.

export class Signs {
  constructor(element, view, viewport) {
    Object.assign(this, { element, view, viewport });
  }

  sideOf(cell) {
    return this.viewport.sideBeyond(this.view.cells[cell]);
  }

  isInView(cell) {
    return !this.sideOf(cell);
  }

  pointTo(cells) {
    const sides = new Set(cells.map((cell) => this.sideOf(cell)));
    for (const sign of this.element.children) sign.hidden = !sides.has(sign.dataset.side);
    if (!cells.length) return;
    const { left, top, right, bottom } = this.viewport.pane;
    const edges = { left, top, width: right - left, height: Math.max(0, bottom - top) };
    for (const [edge, pixels] of Object.entries(edges)) this.element.style[edge] = `${pixels}px`;
  }
}
