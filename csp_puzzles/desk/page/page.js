// The desk's entry point, joining the server's events, the board and the panels. The browser judges no rule or verdict.

import { BoardView } from "#web/board.js";
import { Grid } from "#web/grid.js";
import { Viewport } from "#web/viewport.js";
import { showAlerts } from "./alerts.js";
import { ask, listenToEvents, TAB } from "./connection.js";
import { forgetExportChoice, listenToDialogs, showDialogs } from "./dialogs.js";
import { allow, byId, say, sentence } from "./dom.js";
import { listenToInput } from "./input.js";
import { listenToOptions, showOptions } from "./options.js";
import { FLAG_WORDS, showOverlay } from "./overlay.js";
import { listenToPath, showPath } from "./path.js";
import { chosenTheme, listenToProposals, restoreTheme, showProposal } from "./proposals.js";
import { whenClearOf } from "./stillness.js";
import { listenToTools, showTools } from "./tools.js";
import { listenToAnswers, showVerdict } from "./verdict.js";

const viewport = new Viewport(byId("scroller"));
const view = new BoardView(byId("board"), FLAG_WORDS);

// What this tab had chosen before it was reloaded.
const before = JSON.parse(sessionStorage.getItem("desk")) ?? { place: [0, 0], mode: "clues", theme: {} };

// The state holds the server's parts, and what this tab alone has chosen: the `mode`, and the `answer` or `step` shown.
const desk = {
  view,
  mode: before.mode,
  answer: "agreed",
  step: null,
  notice: "",
  options: {},
  // The last digit or click, which the next one may continue. Any other action forgets it.
  lastAction: {},

  forgetAction() {
    desk.lastAction = {};
  },
  choose(choices) {
    Object.assign(desk, choices);
    showOverlay(desk);
    showPanels();
  },
  send(request) {
    Object.assign(desk, { notice: "", lastAction: {} });
    return ask(request).catch(({ message }) => desk.choose({ notice: sentence(message) }));
  },
  placeOf: (cell) => [Math.floor(cell / view.grid.width), cell % view.grid.width],
  sendAt: (cell, request) => desk.send({ ...request, cell: desk.placeOf(cell) }),
  // A cell that a pointer selects is under it, and must stay there for the rest of the stroke or the next click.
  select(cell) {
    view.moveTo(cell);
    showOptions(desk);
    desk.forgetAction();
    askForOptions();
  },
  moveTo(cell) {
    desk.select(cell);
    desk.reveal([cell]);
  },
  reveal: (cells) => viewport.reveal(cells.map((cell) => view.cells[cell])),
};

// The alarm already reports a server that does not answer, so a failure needs no message here.
function askForOptions() {
  ask({ do: "select", cell: desk.placeOf(view.cursor) }).catch(() => {});
}

function showSides() {
  for (const show of [showVerdict, showPath, showOptions, showProposal, showTools]) show(desk);
}

// The header, the alarm and the footer take their room from the board.
function showFrame() {
  for (const show of [showAlerts, showDialogs]) show(desk);
}

function showPanels() {
  whenClearOf("button", showSides);
  whenClearOf("button, #scroller", showFrame);
}

function fitBoard() {
  viewport.fit(view.grid.width, view.grid.height);
}

function drawAnew({ grid, height }) {
  const [row, col] = view.grid ? desk.placeOf(view.cursor) : before.place;
  const hadFocus = document.activeElement.matches("body, .cell");
  view.draw(new Grid(grid));
  view.moveTo(Math.min(row, height - 1) * grid.width + Math.min(col, grid.width - 1), hadFocus);
  fitBoard();
  desk.reveal([view.cursor]);
}

function showBoard(board) {
  const heading = [board.title, `${board.genre.title} ${board.grid.width}×${board.height}`].filter(Boolean).join(" · ");
  if (view.grid?.width !== board.grid.width || view.grid.height !== board.height) drawAnew(board);
  if (heading !== document.title) desk.forgetAction();
  view.grid.print(board.grid);
  view.reprint();
  say("heading", heading);
  document.title = heading;
  allow({ undo: board.canUndo, redo: board.canRedo });
}

function start() {
  const actions = {
    undo: () => desk.send({ do: "undo" }),
    redo: () => desk.send({ do: "redo" }),
    larger: () => viewport.zoom(1),
    smaller: () => viewport.zoom(-1),
  };
  for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
  const { undo, redo } = actions;
  const keys = { u: undo, "ctrl+z": undo, r: redo, "ctrl+y": redo, "ctrl+shift+z": redo };
  for (const listen of [listenToTools, listenToAnswers, listenToPath, listenToProposals, listenToDialogs]) {
    Object.assign(keys, listen(desk));
  }
  listenToOptions(desk);
  listenToInput(desk, keys);
  window.addEventListener("pagehide", () => {
    sessionStorage.setItem(
      "desk",
      JSON.stringify({ place: desk.placeOf(view.cursor), mode: desk.mode, theme: chosenTheme() }),
    );
  });
  const observer = new ResizeObserver(() => whenClearOf("#scroller", fitBoard));
  for (const part of document.querySelectorAll("main, header, #alarm")) observer.observe(part);
}

listenToEvents((parts) => {
  const printed = (board) => JSON.stringify([board?.genre.name, board?.grid, board?.loose]);
  if (parts.board && printed(parts.board) !== printed(desk.board)) {
    Object.assign(desk, { step: null, answer: desk.answer === "none" ? "none" : "agreed" });
    forgetExportChoice();
  }
  const isFirst = parts.board && !desk.board;
  if (isFirst) start();
  Object.assign(desk, parts);
  if (!desk.board) return;
  if (parts.board) showBoard(parts.board);
  // The server withdraws this tab's options with each new board, and works them out again when it is asked.
  desk.options = desk[`options-${TAB}`] ?? {};
  if (parts.board && desk.options.cell !== view.cursor) askForOptions();
  if (parts.board || parts.analysis || parts.proposal) showOverlay(desk);
  showPanels();
  if (isFirst) restoreTheme(before.theme);
});
