"""Readers and writers of puzzles as text, with a module or a folder for each format."""
