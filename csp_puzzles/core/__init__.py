"""The values and tools that every other package uses: puzzles, boards, errors, time limits and dice."""
