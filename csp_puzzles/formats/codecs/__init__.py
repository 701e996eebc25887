"""Codecs for each genre in other programs' links and files."""
