"""The board and its input handling, which the play page and the desk share.

Its scripts are ES modules that need no build step. They import each other by names such as `#web/board.js`.
"""
