"""Draws shadings and room plans from the seeded sequence."""
