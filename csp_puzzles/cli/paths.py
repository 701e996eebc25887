"""Checks of the files that a command's options name, made before the command does any work.

No output may replace a file that the command reads, share a file with another output, or have a name that promises
another kind of file.
"""

import glob
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from csp_puzzles.core.errors import InputError

JSON_SUFFIXES = (".json", ".jsonl")
PUZZLE_NUMBER = "{n}"
"""The placeholder for each puzzle's number in the name of a picture."""

_OUTPUTS = ("output", "proof", "save", "save_cases")
_INPUTS = ("inputs", "source", "rules", "preface", "font", "not_in", "puzzles", "command")
_COMMAND_FOR_SUFFIX = {".pdf": "print", ".svg": "print", ".png": "print", ".html": "play", ".htm": "play"}


def check_paths(command: str, options: Mapping[str, Any]) -> None:
    outputs: list[Path] = [options[name] for name in _OUTPUTS if options.get(name)]
    values = filter(None, map(options.get, _INPUTS))
    inputs = [source for value in values for source in (value if isinstance(value, list) else [value])]
    for place, output in enumerate(outputs):
        _check_suffix(command, output)
        if os.path.realpath(output) in map(os.path.realpath, outputs[:place]):
            raise InputError(f"{output} is named for two outputs: give each a file of its own")
        for path in output, *_numbered_files(output):
            if any(_is_same_file(path, source) for source in inputs):
                raise InputError(f"{path} is also an input, and would be destroyed: write to another file")


def _numbered_files(output: Path) -> list[Path]:
    """Return the existing files that a name with `{n}` may stand for."""
    if PUZZLE_NUMBER not in output.name:
        return []
    return list(output.parent.glob(glob.escape(output.name).replace(PUZZLE_NUMBER, "[0-9]*")))


def _check_suffix(command: str, output: Path) -> None:
    suffix = output.suffix.lower()
    if (writer := _COMMAND_FOR_SUFFIX.get(suffix, command)) != command:
        raise InputError(f"{command} writes no {suffix} file: choose another name, or use `csp-puzzles {writer}`")
    if suffix in JSON_SUFFIXES and command in ("export", "play"):
        raise InputError(f"{command} writes no {suffix} file: choose another name, or use `csp-puzzles convert`")


def _is_same_file(path: Path, source: str | Path) -> bool:
    try:
        other = os.fstat(sys.stdin.fileno()) if source == "-" else Path(source).stat()
        return path.is_file() and os.path.samestat(path.stat(), other)
    except (OSError, ValueError, AttributeError):  # there is no such file, or no standard input
        return False
