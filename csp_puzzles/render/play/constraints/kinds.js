// The twin of each kind of rule, under the name that its `as_data` gives.

import { Line } from "#play/constraints/all_different.js";
import { Count } from "#play/constraints/cardinality.js";
import { Clue } from "#play/constraints/declared.js";
import { LiarRoom } from "#play/constraints/liars.js";
import { PackedRoom } from "#play/constraints/room_count.js";
import { Same } from "#play/constraints/same.js";
import { Sight } from "#play/constraints/sight.js";

const KINDS = {
  clue: Clue,
  count: Count,
  liars: LiarRoom,
  packed: PackedRoom,
  repeats: Line,
  same: Same,
  sight: Sight,
};

export function twinOf(data, rules) {
  const parts = data.parts?.map((part) => twinOf({ ...part, number: data.cell }, rules));
  return new KINDS[data.kind]({ ...data, parts }, rules);
}
