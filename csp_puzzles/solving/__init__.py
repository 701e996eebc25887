"""This package proves verdicts with the solvers: the cut loop, blocked solves, backbones and conflicts."""
