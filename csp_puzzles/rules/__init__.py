"""The kinds of constraint, each with a direct check, a SAT encoding and a propagator."""
