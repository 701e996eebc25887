// Deferral of any update that would move the board or a button from under a finger, a pen or the mouse.

// A tap's click comes just after the finger is lifted, and must still find what the finger was on.
const CLICK_MS = 60;

const pressed = new Map(); // the `pointerdown` of each pointer that is down
const waiting = new Set();

function lift({ pointerId }) {
  const press = pressed.get(pointerId);
  if (!press) return;
  setTimeout(() => {
    if (pressed.get(pointerId) === press) pressed.delete(pointerId);
    if (pressed.size) return;
    const actions = [...waiting];
    waiting.clear();
    for (const action of actions) action();
  }, CLICK_MS);
}

window.addEventListener("pointerdown", (event) => pressed.set(event.pointerId, event), { capture: true });
for (const type of ["pointerup", "pointercancel"]) window.addEventListener(type, lift, { capture: true });
// A menu or another window may swallow the end of a press.
window.addEventListener("pointermove", (event) => event.buttons || lift(event), { capture: true });
window.addEventListener("blur", () => {
  for (const pointerId of pressed.keys()) lift({ pointerId });
});

// Carry out the action now or, if a pointer is down within one of these places, once all are lifted.
export function whenClearOf(places, action) {
  if ([...pressed.values()].some(({ target }) => target.closest(places))) waiting.add(action);
  else action();
}
