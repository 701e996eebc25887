// The places of clues. The analysis knows a room's number by the room's first cell, but in a room with a loose border
// it is shown where it was typed.

// Return the cells in which these clues are shown.
export const shownCells = ({ board }, clues = []) => clues.map((cell) => board.shownAt[cell] ?? cell);

// Return the server's words, with each number named by the cell in which it is shown.
export function shownWords(desk, words) {
  const { grid } = desk.view;
  return words?.replace(/\b(the [\d?]+ at )r(\d+)c(\d+)/gi, (_, lead, row, col) => {
    return lead + grid.names(shownCells(desk, [(row - 1) * grid.width + (col - 1)]));
  });
}
