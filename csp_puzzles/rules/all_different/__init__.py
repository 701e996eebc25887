"""Hitori's rule: the unshaded numbers of a row or column are all different."""
