"""This package reads and writes the links of Penpa+, an editor for any pencil puzzle."""
