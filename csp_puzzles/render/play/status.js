// The words beside the board. A long hint scrolls in its own place, so that the board stays in sight.

const byId = (id) => document.getElementById(id);
const pane = byId("status");

// A live region is read out again whenever it is written to.
function write(id, words = "") {
  const isNew = byId(id).textContent !== words;
  if (isNew) byId(id).textContent = words;
  return isNew;
}

export function showStatus({ technique, message, countsOn, sight, lacking, problems = [] }) {
  const parts = { technique, message, "counts-on": countsOn, sight, lacking };
  const isNew = Object.entries(parts).map(([id, words]) => write(id, words));
  if (isNew.includes(true)) pane.scrollTop = 0;
  byId("problems").replaceChildren(
    ...problems.map((textContent) => Object.assign(document.createElement("li"), { textContent })),
  );
  showWhetherMore();
}

function showWhetherMore() {
  pane.classList.toggle("goes-on", pane.scrollTop + pane.clientHeight < pane.scrollHeight - 8);
}

pane.onscroll = showWhetherMore;
new ResizeObserver(showWhetherMore).observe(pane);
