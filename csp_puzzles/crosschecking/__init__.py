"""Differential testing of another solver against ours on seeded random boards, with shrinking of failures."""
