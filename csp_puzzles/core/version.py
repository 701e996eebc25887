"""The package's version, which is written into every generated record."""

__version__ = "0.6.0"
