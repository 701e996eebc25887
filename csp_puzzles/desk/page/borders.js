// Drawing of room borders by mouse, finger or pen: a drag along the grid's lines, or a click on one.

// Distances, in cells. A drag through the middles of cells comes near no corner.
const [NEAR_CORNER, NEAR_LINE, SAMPLE] = [0.4, 0.12, 0.2];

export function listenToBorders(desk, newStroke) {
  const { view } = desk;
  let drag = null;
  let isDrawing = false;

  // Return the pointer's place in cells, across and down from the board's first corner.
  function pointOf({ clientX, clientY }) {
    const { x, y, width } = view.cells[0].getBoundingClientRect();
    return [(clientX - x) / width, (clientY - y) / width];
  }

  // Return the two cells that lie either side of the line between these corners, if both are on the board.
  function cellsAt([x1, y1], [x2, y2]) {
    const [x, y, { width, height }] = [Math.min(x1, x2), Math.min(y1, y2), view.grid];
    if (Math.abs(x1 - x2) + Math.abs(y1 - y2) !== 1 || x >= width || y >= height) return null;
    if (x1 === x2) return x > 0 && y >= 0 ? [y * width + x - 1, y * width + x] : null;
    return y > 0 && x >= 0 ? [(y - 1) * width + x, y * width + x] : null;
  }

  function cellsUnder([x, y]) {
    const [across, down] = [x, y].map((each) => Math.abs(each - Math.round(each)));
    if (Math.min(across, down) > NEAR_LINE) return null;
    const start = across < down ? [Math.round(x), Math.floor(y)] : [Math.floor(x), Math.round(y)];
    return cellsAt(start, across < down ? [start[0], start[1] + 1] : [start[0] + 1, start[1]]);
  }

  // The first line of a stroke says whether it draws or rubs out.
  function cross([one, other]) {
    const [{ roomOf }, { loose }] = [view.grid, desk.board];
    drag.isDrawn ??= roomOf[one] === roomOf[other] && !loose.some(([a, b]) => a === one && b === other);
    desk.sendAt(one, { do: "border", other: desk.placeOf(other), isDrawn: drag.isDrawn, stroke: drag.stroke });
    isDrawing = true;
  }

  function pass(point) {
    const corner = point.map(Math.round);
    if (Math.hypot(point[0] - corner[0], point[1] - corner[1]) > NEAR_CORNER) return;
    const cells = cellsAt(drag.corner, corner);
    if (cells) cross(cells);
    drag.corner = corner;
  }

  function begin(event) {
    const draws = desk.mode === "clues" && desk.board.genre.hasRooms && !event.button;
    const point = pointOf(event);
    drag = draws ? { point, corner: point.map(Math.round), under: cellsUnder(point), stroke: newStroke() } : null;
    isDrawing = Boolean(drag?.under);
  }

  // A stroke often starts just outside the frame, so it begins on the scroller. A second finger ends it.
  const scroller = view.element.parentNode;
  window.addEventListener("pointerdown", (event) => {
    drag = null;
    if (event.isPrimary && event.pointerType !== "mouse" && scroller.contains(event.target)) begin(event);
  });

  // A finger's tap has mouse events too. The second half of a double click may be held back, and then has no `mousedown`.
  scroller.addEventListener("mousedown", (event) => {
    if (!drag) begin(event);
    if (drag) drag.isClick = true;
  });

  // A fast pointer skips corners, so its path is interpolated in small steps.
  window.addEventListener("pointermove", (event) => {
    if (!drag || !event.buttons) return;
    const [from, to] = [drag.point, pointOf(event)];
    const count = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / SAMPLE);
    for (let step = 1; step <= count; step++) pass(from.map((each, axis) => each + ((to[axis] - each) * step) / count));
    drag.point = to;
  });

  window.addEventListener("mouseup", () => {
    if (drag?.isClick && drag.under && drag.isDrawn === undefined) cross(drag.under);
    drag = null;
  });

  return { isDrawing: () => isDrawing };
}
