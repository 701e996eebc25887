// Joins the games, the board and the controls.

const MOST_PROBLEMS_LISTED = 3;
const ARROWS = { ArrowLeft: 0, ArrowRight: 1, ArrowUp: 2, ArrowDown: 3 };

const byId = (id) => document.getElementById(id);
const puzzles = JSON.parse(byId("puzzles").textContent);
const games = [];
const placeKey = `place:${puzzles[0].key}:${puzzles.length}`;
let place, game, view, hint;

function choose(wanted) {
  if (!puzzles[wanted]) return;
  place = wanted;
  game = games[place] ??= new Game(puzzles[place]);
  view = new BoardView(byId("board"), game);
  hint = null;
  store.write(placeKey, place);
  for (const id of ["heading", "details", "rules"]) byId(id).textContent = game.puzzle[id];
  byId("numbers-help").textContent = game.puzzle.rooms
    ? "Tap a number to ring it as true, and again to strike it as false."
    : "Tap a number to see what it sees.";
  byId("choice").value = place;
  byId("reveal").checked = false;
  refresh();
  noteScrolling();
}

function noteScrolling() {
  byId("scroll-note").hidden = byId("scroller").scrollWidth <= byId("scroller").clientWidth;
}

function choiceLabel(number, solved) {
  return `${number + 1} of ${puzzles.length}${solved ? " ✓" : ""}`;
}

function refresh(chosen) {
  const { rules, puzzle } = game, revealed = byId("reveal").checked, solved = game.solved && !revealed;
  const marks = revealed ? game.answer.map((mark) => (mark === SHADED || mark === FALSE ? mark : OPEN)) : game.marks;
  const broken = byId("warn").checked && !revealed ? rules.broken(marks) : [];
  const seen = !puzzle.rooms && chosen !== undefined && puzzle.clues[chosen] !== null ? rules.sight(marks, chosen) : [];
  view.show(marks, {
    broken: new Set(broken.flatMap((problem) => problem.cells)),
    met: new Set(revealed || solved ? [] : rules.numbered.filter((cell) => rules.isMet(marks, cell))),
    seen: new Set(seen),
    hinted: new Set(hint ? [hint.cell] : []),
  });
  let message = hint?.words ?? "";
  if (seen.length) message = `The ${puzzle.clues[chosen]} at ${rules.name(chosen)} now sees ${seen.length}.`;
  if (revealed) message = "This is the answer. Your own marks are kept.";
  if (solved) message = "Solved!";
  byId("message").textContent = message || (game.saved ? "" : "This browser is not saving your progress.");
  const lines = broken.slice(0, MOST_PROBLEMS_LISTED).map((problem) => problem.words);
  if (broken.length > lines.length) lines.push(`And ${broken.length - lines.length} more.`);
  byId("problems").replaceChildren(...lines.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
  for (const id of ["message", "board"]) byId(id).classList.toggle("solved", solved);
  byId("choice").options[place].text = choiceLabel(place, game.solved);
  const usable = {
    undo: game.past.length && !revealed,
    redo: game.future.length && !revealed,
    restart: !revealed,
    hint: !revealed && !solved,
    previous: place > 0,
    next: place < puzzles.length - 1,
  };
  // Not `disabled`, which would take the focus away from a keyboard player.
  for (const [id, on] of Object.entries(usable)) byId(id).setAttribute("aria-disabled", !on);
}

function act(change, chosen) {
  hint = null;
  if (!byId("reveal").checked) change();
  refresh(chosen);
}

function giveHint() {
  if (game.solved) return;
  hint = game.hint();
  if (hint.mark) game.mark(hint.cell, hint.mark);
  view.moveTo(hint.cell, byId("board").contains(document.activeElement));
  view.cells[hint.cell].scrollIntoView({ block: "nearest", inline: "nearest" });
}

const actions = { undo: () => game.undo(), redo: () => game.redo(), restart: () => game.restart(), hint: giveHint };
for (const [id, action] of Object.entries(actions)) byId(id).onclick = () => act(action);
byId("previous").onclick = () => choose(place - 1);
byId("next").onclick = () => choose(place + 1);
byId("choice").onchange = (event) => choose(Number(event.target.value));
byId("reveal").onchange = () => act(() => {});
byId("warn").onchange = (event) => {
  store.write("warn", event.target.checked);
  refresh();
};

byId("board").onclick = (event) => {
  if (!event.target.dataset.cell) return;
  view.moveTo(Number(event.target.dataset.cell));
  act(() => game.tap(view.cursor), view.cursor);
};

byId("board").onkeydown = (event) => {
  if (event.key in ARROWS && !event.altKey) {
    view.moveTo(game.rules.rays[view.cursor][ARROWS[event.key]][0] ?? view.cursor);
    refresh(view.cursor);
  } else if (event.key === " " || event.key === "Enter") {
    act(() => game.tap(view.cursor), view.cursor);
  } else if (event.key === "Backspace" || event.key === "Delete") {
    act(() => game.mark(view.cursor, OPEN));
  } else {
    return;
  }
  event.preventDefault();
};

document.onkeydown = (event) => {
  const keys = event.ctrlKey || event.metaKey ? { z: event.shiftKey ? "redo" : "undo", y: "redo" } : { u: "undo", r: "redo", h: "hint" };
  const action = actions[keys[event.key.toLowerCase()]];
  if (!action || event.altKey) return;
  event.preventDefault();
  act(action);
};

window.onresize = noteScrolling;

// Another tab has played on: take its marks, or the next move here would overwrite them.
window.onstorage = () => {
  games.forEach((each) => (each.marks = savedMarks(each.puzzle)));
  refresh();
};

byId("choice").append(...puzzles.map((each, number) => new Option(choiceLabel(number, isSolved(each, savedMarks(each))), number)));
byId("picker").hidden = puzzles.length < 2;
byId("warn").checked = store.read("warn") ?? true;
choose(puzzles[store.read(placeKey)] ? store.read(placeKey) : 0);
