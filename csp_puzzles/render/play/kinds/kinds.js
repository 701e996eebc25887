// The twin of each kind of rule, under the name that its `as_data` gives.

import { Clue } from "#play/kinds/clue.js";
import { Count } from "#play/kinds/count.js";
import { LiarRoom } from "#play/kinds/liars.js";
import { PackedRoom } from "#play/kinds/packed.js";
import { Line } from "#play/kinds/repeats.js";
import { Same } from "#play/kinds/same.js";
import { Sight } from "#play/kinds/sight.js";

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
