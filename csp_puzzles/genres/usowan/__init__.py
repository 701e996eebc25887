"""Usowan."""
