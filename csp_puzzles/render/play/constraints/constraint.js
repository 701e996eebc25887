// The base class of the page's constraints, which judge a board that may be only partly marked.
//
// Each is made from what `as_data` gives for the Python constraint of the same name, and from its puzzle's `Rules`.
// Each kind extends this class, and is listed in `rules.js`.

export const HAS_ALL = "allows no more shaded cells";

export class Constraint {
  // The texts that tell the player what a tap on one of its numbers does, and when one turns grey.
  tapHelp = "";
  metHelp = "";
  // The cells whose numbers it judges.
  numbers = [];
  // Whether the page can tell whether it holds.
  isChecked = true;
  // A declared rule applies `when` each [cell, isShaded] is so. It is about the cells `among`.
  when = [];
  among = [];

  constructor(data, rules) {
    Object.assign(this, data, { rules });
  }

  // Return whether any number within these bounds lies in one of a declared rule's `spans`.
  allowsAny(from, to) {
    return this.spans.some(([least, most]) => least <= to && from <= most);
  }

  // Return whether the marks have ruled out the case in which a declared rule applies.
  isVoid(_marks) {
    return false;
  }

  // Return the cells that a declared rule counts, which a tap on its number lights up.
  counted(_marks) {
    return this.among;
  }

  // Yield what is already broken however the open cells are filled in, each as { rule, cells, words }.
  *problems(_marks) {}

  // Return whether this number is satisfied by the current marks.
  isMet(_marks, _cell) {
    return false;
  }

  // Yield the cells that a number plainly keeps unshaded if the marks are right, as { number, cells, why }.
  *plainlyUnshaded(_marks) {}

  // Return what a tap on its number shows, as { cells, words }, or null if it shows nothing.
  inspect(_marks) {
    return null;
  }

  // Return whether the number is true under this answer, or null if it is not one that may lie.
  truthOf(_answer, _cell) {
    return null;
  }
}
