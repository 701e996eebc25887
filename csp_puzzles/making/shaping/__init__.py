"""Reshapes an answer, and the numbers that follow from it, until reasoning of some level solves the board."""
