"""This package holds the commands. Each parses its options, calls the API and prints the results."""
