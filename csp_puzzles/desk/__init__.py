"""The setter's desk. The server holds the board: a page asks for changes, and shows what it is sent."""
