"""Typed grids, spreadsheet exports, and our own plain output."""
