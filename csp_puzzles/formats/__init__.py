"""This package reads puzzles from text and writes them as text, with a module or a folder for each format."""
