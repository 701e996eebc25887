// The solving path, shown a step at a time, with each step's reason.

import { headingOf } from "#web/techniques.js";
import { allow, byId, counted, element, sentence } from "./dom.js";
import { shownWords } from "./places.js";

function summary({ path, unreached, verdict, working, level }) {
  if (!path) return verdict === "multiple" && !working ? ["The time limit came before a path was found."] : [];
  const trials = path.filter((move) => move.isTrial).length;
  const steps = `${counted(path.length, "step")}, with ${trials ? counted(trials, "trial") : "no trial"}.`;
  const beyond = `${counted(unreached, "more cell")} can be settled, but only by harder reasoning.`;
  return [
    element("p", {}, path.length ? steps : "Reasoning settles no cell yet.", unreached ? ` ${beyond}` : ""),
    element("p", {}, level ? `Level ${level}: ${byId("levels").children[level - 1].textContent}` : ""),
  ];
}

function reason(desk) {
  const [{ step, view }, { path }] = [desk, desk.analysis];
  const { cells, shaded, clauses, technique, level } = path[step];
  const claim = `${view.grid.names(cells)} ${cells.length > 1 ? "are" : "is"} ${shaded ? "shaded" : "unshaded"}`;
  const [first, ...links] = clauses.map((words) => shownWords(desk, words));
  return [
    element("strong", {}, `Step ${step + 1} of ${path.length} · ${headingOf(technique)} · level ${level}`),
    element("p", {}, links.length ? `${claim}: ${first},` : sentence(`${claim}: ${first}`)),
    element("ol", {}, ...links.map((words) => element("li", {}, words))),
  ];
}

export function showPath(desk) {
  const count = desk.analysis.path?.length ?? 0;
  const move = desk.analysis.path?.[desk.step];
  const words = element("div", {}, ...(move ? reason(desk) : summary(desk.analysis)));
  byId("path-key").hidden = Boolean(move);
  byId("step-key").hidden = !move;
  byId("trial-key").hidden = !move?.chain.length;
  if (words.textContent !== byId("reason").textContent) byId("reason").replaceChildren(words);
  Object.assign(byId("step"), { max: count, value: desk.step ?? count });
  allow({ back: count, forward: count, whole: desk.step !== null });
}

// Return the panel's keyboard shortcuts. One place past the last step stands the whole path.
export function listenToPath(desk) {
  const moves = () => desk.analysis.path ?? [];

  function goTo(step) {
    const move = moves()[step];
    desk.choose({ step: move ? step : null });
    if (!move) return;
    desk.reveal([...move.grounds, ...move.cells]);
    byId("path").scrollIntoView({ block: "start" });
  }

  const forward = () => goTo((desk.step ?? -1) + 1);
  const back = () => goTo((desk.step ?? moves().length) - 1);
  const whole = () => desk.choose({ step: null, answer: "agreed" });
  for (const [id, action] of Object.entries({ forward, back, whole })) byId(id).onclick = action;
  byId("step").oninput = ({ target }) => goTo(target.valueAsNumber);
  const explain = () => goTo(moves().findIndex((move) => move.cells.includes(desk.view.cursor)));
  return { n: forward, p: back, e: explain, escape: whole };
}
