"""The nearest unique puzzle."""
