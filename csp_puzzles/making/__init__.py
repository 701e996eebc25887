"""The making and repair of puzzles. Start with `pipeline`, which `generate`, `fill` and `repair` share."""
