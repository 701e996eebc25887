"""The commands that examine a puzzle and change nothing: grade, hint and diagnose."""
