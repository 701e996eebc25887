// Small helpers for elements and words. Text only ever goes into the page as text.

export const byId = (id) => document.getElementById(id);

export function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

// Write the words only if they are new, since a screen reader would repeat them. Return whether they were.
export function say(id, words) {
  const isNew = byId(id).textContent !== words;
  if (isNew) byId(id).textContent = words;
  return isNew;
}

// Enable or disable controls without `disabled`, which would take the focus away from the keyboard.
export function allow(usable) {
  for (const [id, on] of Object.entries(usable)) byId(id).setAttribute("aria-disabled", !on);
}

export function showSwitch(id, value) {
  for (const button of byId(id).children) button.setAttribute("aria-pressed", button.value === value);
}

// `choices` are [value, words]. The one that was chosen stays so.
export function offer(select, choices) {
  const { value } = select;
  if (`${[...select.options].map((option) => option.value)}` === `${choices.map(([each]) => each)}`) return;
  select.replaceChildren(...choices.map(([each, words]) => element("option", { value: each }, words)));
  if (choices.some(([each]) => `${each}` === value)) select.value = value;
}

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const sentence = (words) => words.replace(/^(?!r\d)./, (first) => first.toUpperCase()).replace(/\.?$/, ".");
