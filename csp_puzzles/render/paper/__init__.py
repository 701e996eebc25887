"""PDF layout of puzzles, as a handout or a book."""
