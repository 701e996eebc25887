"""This package holds the values and tools that all others use: puzzles, boards, errors and time limits."""
