"""This module holds the package's version, which a generated record names."""

__version__ = "0.6.0"
