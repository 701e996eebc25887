"""Typed grids: plain text, spreadsheet exports, puzzlekit's text and our own output.

Reading goes from `lines` through `grids` to `reader`. `titles` finds a genre and a size in the lines above a grid, and
`margins` takes away the labels and padding around it. Whatever could be read in two ways is refused.
"""
