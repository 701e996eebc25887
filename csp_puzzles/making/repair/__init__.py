"""This package finds the nearest unique puzzle."""
