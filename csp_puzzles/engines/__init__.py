"""Interfaces to the two solvers, CP-SAT and MiniCard. They deal in literals, and know nothing of puzzles."""
