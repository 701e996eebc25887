"""Heyawake's rule: a number counts the shaded cells of its room."""
