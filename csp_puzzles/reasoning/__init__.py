"""Human-style solving, by constraint propagation and probing, with no SAT solver."""
