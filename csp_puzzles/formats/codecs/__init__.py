"""This package holds the codecs with which other programs write each genre in their links and files."""
