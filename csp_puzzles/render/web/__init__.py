"""What any page with a board needs. Its scripts are ES modules, named as in `#web/board.js`, with no build step."""
