"""Gives a command the option `--rules`."""

import inspect
from collections.abc import Callable
from contextlib import ExitStack
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from csp_puzzles.cli.status import BAD_INPUT, tell
from csp_puzzles.core.errors import InputError

_RULES = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", help="Run this Python file, and add its GENRE to ours. May be repeated."),
]


def with_rules(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run(rules: list[Path] | None, **options: Any) -> None:
        with ExitStack() as loaded:
            for path in {each.resolve(): each for each in rules or ()}.values():
                from csp_puzzles.genres.own_genres import forget, load_rules

                try:
                    if (output := options.get("output")) and output.resolve() == path.resolve():
                        raise InputError(f"{output} holds the rules, and would be destroyed: write to another file")
                    loaded.callback(forget, load_rules(path).name)
                except InputError as error:
                    tell(f"error: {error}")
                    raise typer.Exit(BAD_INPUT) from None
            command(**options)

    signature = inspect.signature(command)
    option = inspect.Parameter("rules", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=_RULES)
    vars(run)["__signature__"] = signature.replace(parameters=[*signature.parameters.values(), option])
    run.__annotations__ = {**command.__annotations__, "rules": _RULES}
    return run
