"""This package makes and mends puzzles. Start with `pipeline`, which `generate`, `fill` and `repair` share."""
