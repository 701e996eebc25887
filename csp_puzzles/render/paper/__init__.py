"""Puzzles on paper: a PDF to hand out, or a book."""
