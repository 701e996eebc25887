// The four dialogs: Board, Open, Export and Help.

import { ask, askAside } from "./connection.js";
import { byId, download, element, offer, say, sentence } from "./dom.js";
import { thumbnail } from "./thumbnail.js";

const fieldsOf = (id) => byId(id).querySelector("form").elements;
let listed;
let exports = 0; // counts the times that the Export box was emptied

// A refusal is told inside the dialog, which stays open.
async function attempt(id, action, closes = true) {
  const trouble = byId(id).querySelector(".trouble");
  trouble.textContent = "";
  try {
    await action();
    if (closes) byId(id).close();
  } catch ({ message }) {
    trouble.textContent = sentence(message);
    trouble.scrollIntoView({ block: "nearest" });
  }
}

function reshape({ board }, button) {
  const { genre, width, height, side, title, author } = Object.fromEntries(new FormData(button.form));
  const shift = [height - board.height, width - board.grid.width].map((more) => Math.trunc(more * side));
  return ask({ do: button.value, genre, width: Number(width), height: Number(height), shift, title, author });
}

// What is in the box, or on its way there, must never stand under a label that it was not made for.
function emptyExportBox() {
  fieldsOf("export").text.value = "";
  say("exported", "");
  return ++exports;
}

async function giveOut({ board }, button) {
  const [{ shows, text }, own] = [fieldsOf("export"), emptyExportBox()];
  say("exported", "Working…");
  const blob = await askAside({ do: "export", form: button.value, shows: shows.value }).finally(() =>
    say("exported", ""),
  );
  if ("file" in button.dataset) return download(blob, `${board.title || board.genre.name}.${button.value}`);
  const words = await blob.text();
  if (own !== exports) return;
  text.value = words;
  await navigator.clipboard.writeText(text.value).then(
    () => say("exported", "Copied."),
    () => text.select(),
  );
}

// An answer is exported only if it is asked for again.
export function forgetExportChoice() {
  fieldsOf("export").shows.value = "puzzle";
  emptyExportBox();
}

function prepare(desk, id) {
  const { board } = desk;
  for (const words of byId(id).querySelectorAll(".trouble, #exported")) words.textContent = "";
  for (const text of byId(id).querySelectorAll("textarea")) text.value = "";
  if (id === "export") forgetExportChoice();
  if (id === "open") desk.send({ do: "list" });
  if (id !== "shape") return;
  offer(fieldsOf(id).genre, board.genres);
  const { title, author, height } = board;
  const values = { genre: board.genre.name, width: board.grid.width, height, title, author };
  for (const [name, value] of Object.entries(values)) fieldsOf(id)[name].value = value;
}

// A finished puzzle can be exported with its answer, and any other with the setter's marks.
function offerExports(isUnique) {
  const choices = isUnique
    ? { answer: "its answer too", path: "its answer and solving path" }
    : { marks: "your marks too" };
  const { shows } = fieldsOf("export");
  const chosen = shows.value;
  offer(shows, Object.entries({ puzzle: "the puzzle alone", ...choices }));
  if (shows.value !== chosen) emptyExportBox();
  byId("as-draft").hidden = isUnique;
}

export function showDialogs(desk) {
  const { board, drafts, analysis, autosave } = desk;
  say("rules", board.genre.words);
  offerExports(analysis.verdict === "unique");
  byId("earlier").hidden = !drafts.earlier.length;
  // Once it has been shown it keeps its space, or the board would jump between the first stroke and the second.
  const isOffered = drafts.earlier.length > 0 && board.isEmpty && !autosave.command;
  byId("resume").hidden &&= !isOffered;
  byId("resume").classList.toggle("withdrawn", !isOffered);
  const [[latestKey, latest] = []] = drafts.earlier;
  if (isOffered) say("resume", `Go on with ${latest}`);
  if (listed === JSON.stringify(drafts)) return;
  listed = JSON.stringify(drafts);
  byId("resume").onclick = () => desk.send({ do: "reopen", key: latestKey });
  const button = ([key, words, picture]) => {
    const onclick = () => attempt("open", () => ask({ do: "reopen", key }));
    return element("button", { type: "button", onclick }, thumbnail(picture), words);
  };
  byId("drafts").replaceChildren(...drafts.earlier.map(button));
}

// Return the dialogs' keyboard shortcuts.
export function listenToDialogs(desk) {
  const keys = {};
  const submit = {
    shape: (button) => reshape(desk, button),
    open: () => ask({ do: "paste", text: fieldsOf("open").text.value }),
    export: (button) => giveOut(desk, button),
  };
  for (const opener of document.querySelectorAll("[data-opens]")) {
    const id = opener.dataset.opens;
    opener.onclick = () => {
      prepare(desk, id);
      byId(id).showModal();
    };
    keys[opener.getAttribute("aria-keyshortcuts")] = opener.onclick;
    byId(id).querySelector("[data-closes]").onclick = () => byId(id).close();
    byId(id).onclose = () => desk.moveTo(desk.view.cursor);
    byId(id).onsubmit = (event) => {
      event.preventDefault();
      attempt(id, () => submit[id](event.submitter), id !== "export");
    };
  }
  fieldsOf("export").shows.onchange = emptyExportBox;
  document.addEventListener("paste", ({ target, clipboardData }) => {
    if (!target.closest("input, dialog[open]")) desk.send({ do: "paste", text: clipboardData.getData("text") });
  });
  return keys;
}
