// The viewport: the size of the cells, and which of them are in view.

const CELL = { smallest: 10, leastForMouse: 20, leastForFinger: 26, leastIfWhole: 22, mostByDefault: 60, largest: 90 };
const ZOOM_STEP = 1.25;
const MARGIN = { before: 18, after: 4 }; // pixels for the row and column numbers, and the frame

export class Viewport {
  constructor(scroller) {
    this.scroller = scroller;
  }

  // Fit the board into the scroller. A board whose cells would be too small to aim at scrolls instead, though the cells
  // may be a little smaller if that shows it whole, or at least shows its whole width.
  fit(columns, rows) {
    const [before, { scrollLeft, scrollTop }] = [this.size, this.scroller];
    this.resize(CELL.largest); // a scroller may take no more room than its board needs
    const { offsetWidth, offsetHeight } = this.scroller;
    const margins = MARGIN.before + MARGIN.after;
    const wholeWidth = Math.floor((offsetWidth - margins) / columns);
    this.whole = Math.min(wholeWidth, Math.floor((offsetHeight - margins) / rows));
    const usual = matchMedia("(pointer: coarse)").matches ? CELL.leastForFinger : CELL.leastForMouse;
    const least = Math.min(usual, [this.whole, wholeWidth].find((size) => size >= CELL.leastIfWhole) ?? usual);
    this.fitted = Math.min(Math.max(this.whole, least), CELL.mostByDefault);
    this.resize(this.fitted);
    if (this.size === before) this.scroller.scrollTo(scrollLeft, scrollTop); // measuring may have shifted it
  }

  zoom(direction) {
    const { scroller, size } = this;
    const middle = [scroller.scrollLeft + scroller.clientWidth / 2, scroller.scrollTop + scroller.clientHeight / 2];
    const wanted = Math.round(size * ZOOM_STEP ** direction);
    const passesWhole = (size - this.whole) * (wanted - this.whole) < 0;
    this.resize(Math.min(Math.max(passesWhole ? this.whole : wanted, CELL.smallest), CELL.largest));
    const [x, y] = middle.map((each) => (each * this.size) / size);
    scroller.scrollTo(x - scroller.clientWidth / 2, y - scroller.clientHeight / 2);
  }

  resize(size) {
    this.size = size;
    this.scroller.style.setProperty("--cell", `${size}px`);
  }

  // Cells can be seen in this part of the window: past the labels, and within both the scroller and the screen.
  get pane() {
    const { left, top } = this.scroller.getBoundingClientRect();
    return {
      left: left + MARGIN.before,
      top: Math.max(top + MARGIN.before, 0),
      right: left + this.scroller.clientWidth,
      bottom: Math.min(top + this.scroller.clientHeight, window.innerHeight),
    };
  }

  // Return the side past which a cell's middle lies, or null if it is in view.
  sideBeyond(box) {
    const [{ pane }, { x, y, width, height }] = [this, box.getBoundingClientRect()];
    const [across, down] = [x + width / 2, y + height / 2];
    if (down < pane.top || down > pane.bottom) return down < pane.top ? "top" : "bottom";
    if (across < pane.left || across > pane.right) return across < pane.left ? "left" : "right";
    return null;
  }

  // Scroll as many of these cells into view as fit, and always the last. `scrollIntoView` would move the page too.
  reveal(boxes) {
    const { pane } = this;
    const shift = (low, high) => {
      const nearest = (by, box) => Math.min(Math.max(by, box[high] - pane[high] + MARGIN.after), box[low] - pane[low]);
      return boxes.map((box) => box.getBoundingClientRect()).reduce(nearest, 0);
    };
    this.scroller.scrollBy(shift("left", "right"), shift("top", "bottom"));
  }
}
