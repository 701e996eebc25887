"""The play page: the module that writes it, and its HTML, styles and scripts."""
