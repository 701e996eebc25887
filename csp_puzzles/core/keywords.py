"""The Python spelling of the command-line options that a message names."""

import re

_FLAGS = ("add", "apart", "book", "from-answer", "path", "stream", "symmetric", "themed")
_WITH_A_VALUE = (
    "cases cell claims clues difficulty font genre level logic max-failures max-size numbers paper scheduler send "
    "symmetry technique timeout"
)
_OTHERS = {"rules": "register()", "count": "count", "no-answers": "answers=False"}
_VALUE = r"[0-9.]*[0-9]|minimal|none|half|quarter|mirror|full|solves|counts|[a-z-]+=[0-9]+"
_NAME = "|".join([*_WITH_A_VALUE.split(), *_FLAGS, *_OTHERS])
# A user's quoted text and a whole command in backticks are matched too, so that they are passed over.
_OPTION = re.compile(rf"""(?<!\w)'[^']*'|"[^"]*"|`[^`]*`|(?<![^\s(])--({_NAME})(?![\w-])(?: ({_VALUE})\b)?""")


def with_keywords(message: str) -> str:
    """Return the message with each option as a keyword, such as `level=6` for `--level 6`."""
    return _OPTION.sub(_keyword, message) if "--" in message else message


def _keyword(match: re.Match[str]) -> str:
    name, value = match.groups()
    if name is None:
        return match[0]
    keyword = name.replace("-", "_")
    if name in _OTHERS or name in _FLAGS:
        return _OTHERS.get(name, f"{keyword}=True") + (f" {value}" if value else "")
    return f"{keyword}={value or ''}" if not value or value[0].isdigit() else f'{keyword}="{value}"'
