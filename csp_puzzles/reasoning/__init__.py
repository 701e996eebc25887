"""This package solves as people do, by constraint propagation and probing. It never calls a SAT solver."""
