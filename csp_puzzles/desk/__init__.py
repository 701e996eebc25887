"""This package is the setter's desk. A server holds the board; a page asks for changes and shows what it is sent."""
