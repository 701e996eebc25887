"""This package drives the two solvers, CP-SAT and MiniCard. It knows literals, not puzzles."""
