// The marks that a cell can have. Stored progress is written in these characters.

export const OPEN = ".";
export const SHADED = "#";
export const UNSHADED = "o";
export const TRUE = "t";
export const FALSE = "f";
