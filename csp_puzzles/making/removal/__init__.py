"""Takes numbers off a board for as long as it stays unique, or within a level."""
