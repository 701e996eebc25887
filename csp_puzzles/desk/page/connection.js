// This module talks to the server, which holds the board. Requests go out in order, and state comes back as events.

// A new board waits this long for its analysis, so that the tint does not blink at each change.
const HOLD_MS = 30;

let queue = Promise.resolve();

async function post(request) {
  const response = await fetch("do", { method: "POST", body: JSON.stringify(request) }).catch(() => {
    throw new Error("the desk does not answer, so that was not done");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.blob();
}

// With `isSlow`, later requests do not wait for it.
export function ask(request, isSlow = false) {
  const reply = queue.then(() => post(request));
  if (!isSlow) queue = reply.catch(() => {});
  return reply;
}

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
