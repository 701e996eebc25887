"""Usowan's rule: a number counts its shaded neighbours, but one in each room is false."""
