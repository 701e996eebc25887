"""Bundling of styles and ES modules into one HTML file, which then needs no server."""

import json
from base64 import b64encode
from collections.abc import Iterable, Iterator
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable

_ROOT = files("csp_puzzles.render")


def head(styles: Iterable[str], folders: Iterable[str], main: str) -> str:
    """Return the elements that run the module `main`, and that forbid any other inline code and any request.

    Each module of the `folders` becomes a `data:` address in an import map. Such an address has no folder, so modules
    import each other by their whole names, as in `#web/board.js`.
    """
    modules = dict(each for folder in folders for each in _modules(_ROOT / folder, f"#{folder}"))
    style = "".join((_ROOT / name).read_text("utf-8") for name in styles)
    import_map, start = json.dumps({"imports": modules}, indent=0, sort_keys=True), f'import "{main}";'
    policy = (
        "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; "
        f"style-src {source_hash(style)}; script-src {source_hash(import_map)} {source_hash(start)} data:"
    )
    return (
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n<style>{style}</style>\n'
        f'<script type="importmap">{import_map}</script>\n<script type="module">{start}</script>'
    )


def _modules(entry: Traversable, name: str) -> Iterator[tuple[str, str]]:
    if entry.is_dir():
        for child in entry.iterdir():
            yield from _modules(child, f"{name}/{child.name}")
    elif name.endswith(".js"):
        yield name, f"data:text/javascript;base64,{b64encode(entry.read_bytes()).decode()}"


def source_hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
