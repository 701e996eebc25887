// How large the cells are, and which of them are in view.

const CELL = { smallest: 10, leastByDefault: 26, mostByDefault: 60, largest: 90 };
const ZOOM_STEP = 1.25;
const LABELS = 22; // pixels for the row and column numbers, and the frame

export class Viewport {
  constructor(scroller) {
    this.scroller = scroller;
  }

  // A board that would be too small for a finger scrolls instead.
  fit(columns, rows) {
    const { offsetWidth, offsetHeight } = this.scroller;
    this.whole = Math.floor(Math.min((offsetWidth - LABELS) / columns, (offsetHeight - LABELS) / rows));
    this.resize(Math.min(Math.max(this.whole, CELL.leastByDefault), CELL.mostByDefault));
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

  // As many of these as fit; the last always does.
  reveal(boxes) {
    for (const box of boxes.slice(-40)) box.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
