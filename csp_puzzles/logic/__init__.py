"""Solving as people do: positions, steps, levels and hints."""
