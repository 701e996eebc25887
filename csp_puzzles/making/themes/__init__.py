"""Themes: what a setter asks of a puzzle's look, and how that is drawn."""
