"""This package declares the genres, one a file, and lets users add their own."""
