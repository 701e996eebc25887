"""This package shows boards to people: in a terminal, as PDF, SVG or PNG, and on the play page."""
