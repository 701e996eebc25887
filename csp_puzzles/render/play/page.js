// The play page's entry point, which joins its games, its board and its controls.

import { listen } from "#play/controls.js";
import { Game, isSolved } from "#play/game.js";
import { nextHint } from "#play/next_step.js";
import { firstPlace, placeInAddress, puzzles, showIfMissing, showPuzzle, showSolved } from "#play/picker.js";
import { Signs } from "#play/signs.js";
import { notices, sentence, showStatus } from "#play/status.js";
import { store } from "#play/store.js";
import { BoardView } from "#web/board.js";
import { FALSE, OPEN, SHADED } from "#web/marks.js";
import { Viewport } from "#web/viewport.js";

const SECOND_TAP_MS = 1200;
const FLAG_WORDS = { met: "met", broken: "breaks a rule", hinted: "hinted", ground: "part of the hint" };

const byId = (id) => document.getElementById(id);
const revealBox = byId("reveal"); // a page may be made without it
const isRevealed = () => Boolean(revealBox?.checked);
const games = [];
const zooms = new Map(); // for a browser that stores nothing
const viewport = new Viewport(byId("scroller"));
const view = new BoardView(byId("board"), FLAG_WORDS);
const signs = new Signs(byId("beyond"), view, viewport);
let place, game, hint, inspected, lastTapped;
let changed = [];
// A tap on the way to a dot passes through "shaded", so for a moment warnings and hints go by the marks before it.
let passing = null;

// Turn to another puzzle. The keys then go to the board, and not to the button that was pressed.
function turnTo(wanted) {
  if (!puzzles[wanted]) return;
  choose(wanted);
  view.moveTo(0);
}

function choose(wanted) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close(); // each is about the puzzle that was here
  place = wanted;
  games[place] ??= new Game(puzzles[place]);
  game = games[place];
  game.catchUp();
  view.draw(game.rules);
  [hint, inspected, passing, changed] = [null, null, null, []];
  byId("numbers-help").textContent = game.rules.help;
  if (revealBox) revealBox.checked = false;
  showPuzzle(place);
  byId("primer").textContent =
    `${document.querySelector("#rules > :not([hidden]) p").textContent} ${game.rules.greyHelp}`;
  refresh();
  fitBoard();
}

// A zoom that the player has chosen holds for every board of that size.
const zoomKey = () => `zoom:${game.rules.width}x${game.rules.height}`;

function fitBoard() {
  viewport.fit(game.rules.width, game.rules.height);
  const chosen = zooms.get(zoomKey()) ?? store.read(zoomKey());
  if (chosen > 0) viewport.resize(chosen);
  pointBeyondView();
}

function zoom(direction) {
  const followsCursor = view.ring.offsetWidth && signs.isInView(view.cursor);
  viewport.zoom(direction);
  zooms.set(zoomKey(), viewport.size === viewport.fitted ? 0 : viewport.size);
  store.write(zoomKey(), zooms.get(zoomKey()));
  reveal(followsCursor ? [view.cursor] : []);
}

function message(revealed, solved) {
  if (solved) return "Solved!";
  if (revealed) return "This is the answer. Your own marks are kept.";
  if (game.hasRightShading) {
    return `The shading is right, but the note on ${game.rules.numberName(game.wrongNotes[0])} is wrong.`;
  }
  if (game.hasJustPutAside) return "The game that was here is kept under “Other games”.";
  if (game.canUndoRestart && game.marks === game.blank) return "The board was cleared. Undo brings your game back.";
  if (game.canUndoRestart && inspected === null) return "Undo brings back the game that was here before this one.";
  if (!game.saved) return "This browser is not saving your progress.";
  return game.marks === game.blank && inspected === null
    ? `Tap a cell to ${player.makesDots ? "dot" : "shade"} it.`
    : "";
}

// The answer and a solved board both show which numbers are false, whether or not the player has noted that.
function shownMarks(revealed, solved) {
  if (revealed) return game.answer.map((mark) => (mark === SHADED || mark === FALSE ? mark : OPEN));
  return solved ? game.answer.map((mark, cell) => (mark === FALSE ? mark : game.marks[cell])) : game.marks;
}

function refresh() {
  const { rules } = game;
  const revealed = isRevealed();
  const solved = game.solved && !revealed;
  const marks = shownMarks(revealed, solved);
  const told = byId("warn").checked && !revealed && !solved ? notices(game, passing?.marks ?? marks) : null;
  const shown = shownHint();
  const sights = inspected === null || solved ? [] : rules.inspect(marks, inspected);
  view.show(marks, {
    broken: told?.cells,
    met: revealed || solved ? [] : rules.met(marks),
    seen: sights.flatMap(({ cells }) => cells),
    changed,
    ...shown?.flags,
  });
  const sight = sights.map(({ words }) => sentence(words)).join(" ");
  // A hint stands alone: it may count on unmarked cells, and a number's own count would seem to contradict it.
  showStatus(shown?.words ?? { message: message(revealed, solved), sight, ...told, mayTeach: !solved });
  for (const id of ["message", "board", "words"]) byId(id).classList.toggle("solved", solved);
  byId("go-on").hidden = !solved || place === puzzles.length - 1;
  showSolved(place, game.solved);
  const usable = {
    undo: game.past.length && !revealed,
    redo: game.future.length && !revealed,
    restart: !revealed,
    "other-games": game.others.length && !revealed,
    hint: !revealed && !solved,
    previous: place > 0,
    next: place < puzzles.length - 1,
  };
  // `disabled` would take the focus away from a keyboard player.
  for (const [id, on] of Object.entries(usable)) byId(id).setAttribute("aria-disabled", !on);
  pointBeyondView();
}

function shownHint() {
  return !game.solved && (hint?.stands() || (passing && hint?.stands(passing.marks))) ? hint : null;
}

function pointBeyondView() {
  signs.pointTo(shownHint()?.cells ?? []);
  const isUnderWay = !game.solved && hint?.stands();
  byId("hint").textContent = isUnderWay ? `${hint.applied(player.isInView).length ? "Apply" : "Show"} hint` : "Hint";
}

// Make a `move`, which returns the cells that it changed. A hint that the last move ended is now dropped, unless both
// are taps on one cell: the first of them may only have been on the way to a dot.
function act(move, { isShown = false, tapped = null } = {}) {
  if (isRevealed()) return refresh();
  if (!hint?.stands() && (tapped === null || tapped !== lastTapped)) hint = null;
  lastTapped = tapped;
  const cells = move();
  changed = isShown ? cells : [];
  refresh();
  if (isShown) reveal(cells);
}

function reveal(cells) {
  viewport.reveal(cells.map((cell) => view.cells[cell]));
  pointBeyondView();
}

// Give a hint. A second press makes those of its marks that are in view, and then shows any others.
function giveHint() {
  if (game.solved || isRevealed()) return;
  [passing, inspected, changed] = [null, null, []];
  if (hint?.stands()) {
    act(() => game.play(hint.applied(player.isInView)), { isShown: true });
  } else {
    game.catchUp();
    hint = nextHint(game);
    refresh();
  }
  if (!shownHint()) return;
  view.moveTo(hint.outlined[0], view.element.contains(document.activeElement));
  reveal(hint.cells);
}

function holdWarnings(marks) {
  const held = { marks };
  passing = held;
  setTimeout(() => {
    if (passing !== held) return;
    passing = null;
    refresh();
  }, SECOND_TAP_MS);
}

function travel(move) {
  [passing, inspected] = [null, null];
  act(move, { isShown: true });
}

function offerOtherGames() {
  if (isRevealed() || !game.others.length) return;
  const buttons = game.others.map((marks) => {
    const count = [...marks].filter((mark, cell) => mark !== game.blank[cell]).length;
    const solved = isSolved(game.puzzle, marks) ? ", solved" : "";
    const textContent = `A game with ${count} ${count === 1 ? "mark" : "marks"}${solved}`;
    const onclick = () => travel(() => game.bringBack(marks));
    return Object.assign(document.createElement("button"), { textContent, onclick });
  });
  byId("games").replaceChildren(...buttons);
  byId("game-list").showModal();
}

function switchDots() {
  player.makesDots = !player.makesDots;
  byId("dots").setAttribute("aria-pressed", player.makesDots);
  refresh();
}

// Turn to the puzzle that the address names, or else to this one.
function followAddress(otherwise) {
  const address = location.hash;
  turnTo(placeInAddress() ?? otherwise);
  showIfMissing(address, place);
}

const player = {
  get game() {
    return game;
  },
  makesDots: false,
  actions: {
    dots: switchDots,
    "go-on": () => turnTo(place + 1),
    undo: () => travel(() => game.undo()),
    redo: () => travel(() => game.redo()),
    restart: () => travel(() => game.restart()),
    "other-games": offerOtherGames,
    "list-keys": () => byId("key-list").showModal(),
    hint: giveHint,
    larger: () => zoom(1),
    smaller: () => zoom(-1),
    previous: () => turnTo(place - 1),
    next: () => turnTo(place + 1),
  },
  isInView: (cell) => signs.isInView(cell),
  moveTo(cell) {
    view.moveTo(cell);
    inspected = cell;
    refresh();
    view.cells[cell].scrollIntoView({ block: "nearest", inline: "nearest" });
  },
  tap(cell, mark) {
    view.moveTo(cell);
    [passing, inspected] = [null, cell];
    if (mark !== OPEN && mark === game.cycle(cell)[1]) holdWarnings(game.marks);
    act(() => game.tap(cell, mark), { tapped: cell });
  },
  drag(cell, mark) {
    view.moveTo(cell);
    act(() => game.play([[cell, mark]], { joins: true }));
  },
};

for (const [id, action] of Object.entries(player.actions)) byId(id).onclick = action;
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.onclick = ({ target }) => target.matches("button") && dialog.close();
}
byId("choice").onchange = (event) => choose(Number(event.target.value));
revealBox?.addEventListener("change", () => {
  hint = null;
  refresh();
});
byId("warn").onchange = (event) => {
  store.write("warn", event.target.checked);
  refresh();
};
listen(view, player);

// A phone's address bar changes the height as it comes and goes, which should not undo a zoom.
let windowWidth = window.innerWidth;
window.onresize = () => {
  if (window.innerWidth !== windowWidth) fitBoard();
  windowWidth = window.innerWidth;
};
window.addEventListener("scroll", pointBeyondView, true);
window.onhashchange = () => followAddress(place);
window.onstorage = (event) => {
  if (!event.key?.endsWith(game.puzzle.key)) return;
  game.catchUp();
  [hint, passing] = [null, null];
  refresh();
};

byId("warn").checked = store.read("warn") ?? true;
// A browser that is too old to come this far is left with a notice, in place of controls that would do nothing.
byId("unsupported").remove();
document.querySelector("main").hidden = false;
followAddress(firstPlace);
