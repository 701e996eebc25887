"""The values and utilities that all other packages use: puzzles, boards, errors and time limits."""
