"""The links of Penpa+, an editor for any pencil puzzle."""
