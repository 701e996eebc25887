"""This package holds the rules with which genres are declared, and the numbers that are defined by them."""
