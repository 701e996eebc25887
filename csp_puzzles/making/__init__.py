"""Makes and mends puzzles: generate, fill, diagnose and repair."""
