"""This package holds `Count` and `Same`, the constraints with which genres are declared."""
