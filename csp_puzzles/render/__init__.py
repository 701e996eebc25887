"""Rendering of boards: in a terminal, as PDF, SVG or PNG, and on the play page."""
