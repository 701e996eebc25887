// What a player is told of the rules, unasked: errors, as `cells` and `problems`, or else what is `lacking`.

import { sentence } from "#play/words.js";

const MOST_LISTED = 2;

export function notices(game, marks) {
  const broken = game.rules.broken(marks);
  const problems = broken.slice(0, MOST_LISTED).map(({ words }) => sentence(words));
  if (broken.length > MOST_LISTED) problems.push(`And ${broken.length - MOST_LISTED} more.`);
  return { cells: broken.flatMap(({ cells }) => cells), problems, lacking: broken.length ? "" : lacking(game, marks) };
}

// With no dots, a missing shaded cell breaks no rule yet. So a board that looks finished is told what it lacks.
function lacking({ rules, puzzle }, marks) {
  const shaded = rules.shadedAmong(marks, rules.cells);
  const unmet = shaded ? rules.unmet(marks) : [];
  const looksFinished = unmet.length <= MOST_LISTED || shaded >= puzzle.answer.length - 1;
  return unmet.length && looksFinished ? `Not solved yet, as things stand: ${unmet[0].words}.` : "";
}
