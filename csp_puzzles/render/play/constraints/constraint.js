// The twin of a constraint, for a board that may be only partly marked. It is made from the constraint's `as_data`, and `rules` are
// those of its puzzle. Each kind extends it, and is listed in `kinds.js`.

export const HAS_ALL = "allows no more shaded cells";

export class Constraint {
  // For the help: what a tap on one of its numbers does, and when one turns grey.
  tapHelp = "";
  metHelp = "";
  // The cells whose numbers it judges.
  numbers = [];

  constructor(data, rules) {
    Object.assign(this, data, { rules });
  }

  // What is already broken, however the open cells are filled in: { rule, cells, words }.
  *problems(_marks) {}

  // Whether it has no more to ask of this number, as things stand.
  isMet(_marks, _cell) {
    return false;
  }

  // Cells that a number plainly keeps unshaded, if the marks are right: { number, cells, why }.
  *plainlyUnshaded(_marks) {}

  // What a tap on its number shows: { cells, words }, if anything.
  inspect(_marks) {
    return null;
  }

  // Under this answer: whether the number is true, if it is one that may lie.
  truthOf(_answer, _cell) {
    return null;
  }
}
