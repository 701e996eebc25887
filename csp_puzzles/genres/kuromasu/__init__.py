"""Kuromasu."""
