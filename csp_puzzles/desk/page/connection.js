// The connection to the server, which holds the board. Requests go out in order, and state comes back as events.

// A new board waits this long for its analysis, so that the tint does not blink at each change.
const HOLD_MS = 30;
// A browser refuses a beacon of more than 64 kB.
const MAX_BEACON = 60_000;

export const TAB = crypto.randomUUID();
const waiting = new Set();
let queue = Promise.resolve();
let serial = 0;

async function post(request) {
  const response = await fetch("do", { method: "POST", body: JSON.stringify(request) }).catch(() => {
    throw new Error("the desk does not answer, so that was not done");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.blob();
}

function setWaiting(request, isWaiting) {
  waiting[isWaiting ? "add" : "delete"](request);
  document.body.classList.toggle("saving", waiting.size > 0);
}

// Send a request once those before it are answered. Its number lets the server skip one that it has had already.
export function ask(request) {
  const numbered = { ...request, tab: TAB, serial: ++serial };
  const reply = queue.then(() => post(numbered));
  queue = reply.catch(() => {}).then(() => setWaiting(numbered, false));
  setWaiting(numbered, request.do !== "select");
  return reply;
}

// Send a request that changes nothing and may take long. Later ones do not wait for it.
export function askAside(request) {
  return queue.then(() => post(request));
}

// A page that is reloaded or closed hands over all that still waits. If that is too much, the browser asks first.
const unsent = () => new Blob([JSON.stringify({ requests: [...waiting] })]);
window.addEventListener("pagehide", () => waiting.size && navigator.sendBeacon("do", unsent()));
window.addEventListener("beforeunload", (event) => unsent().size > MAX_BEACON && event.preventDefault());

// `onEvent` is given the parts that have changed; `isLost` is one more of them.
export function listenToEvents(onEvent) {
  let source, timer;
  let held = {};

  function release() {
    const parts = held;
    [held, timer] = [{}, clearTimeout(timer)];
    onEvent(parts);
  }

  function take(parts) {
    Object.assign(held, parts);
    if (held.board && held.analysis?.working && !held.analysis.path) timer ??= setTimeout(release, HOLD_MS);
    else release();
  }

  // A browser allows few connections to one server, so a tab that is not seen gives up its own.
  function connect() {
    source?.close();
    if (document.hidden) return;
    source = new EventSource("events");
    source.onmessage = ({ data }) => take({ ...JSON.parse(data), isLost: false });
    source.onerror = () => take({ isLost: true });
  }

  document.addEventListener("visibilitychange", connect);
  connect();
}
