"""Boards for people: the terminal, drawings (PDF, SVG, PNG) and the play page."""
