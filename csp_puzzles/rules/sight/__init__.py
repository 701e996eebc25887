"""This package holds Kuromasu's rule: a number counts the cells that it sees."""
