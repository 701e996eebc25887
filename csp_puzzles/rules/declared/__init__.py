"""This package holds numbers whose rules are given by a genre's `clue` function."""
