"""The setter's desk, a puzzle editor in the browser.

A server holds the board; a page asks for changes and shows what it is sent.
"""
