"""This package holds the rules on connected cells: `Group`, on their number, and `Joined`, that they are one group."""
