"""Verdicts proved by the solvers: the cut loop, blocked solves, backbones and conflicts."""
