"""This package holds the rules of sight: Kuromasu's numbers, and `Sees`, which widens them."""
