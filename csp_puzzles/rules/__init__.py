"""This package holds the kinds of constraint. Each has a plain check, a SAT encoding and a propagator."""
