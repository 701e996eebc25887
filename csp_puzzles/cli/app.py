"""The Typer program. A command imports what it needs only when it runs."""

import inspect
import io
import os
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from csp_puzzles import __version__
from csp_puzzles.cli import (
    check,
    convert,
    crosscheck,
    diagnose,
    edit,
    export,
    fill,
    generate,
    genres,
    grade,
    hint,
    play,
    print_,
    repair,
    verdicts,
)
from csp_puzzles.cli.paths import JSON_SUFFIXES, check_paths
from csp_puzzles.cli.status import BAD_INPUT, tell
from csp_puzzles.core.errors import InputError

_RULES = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="FILE", help="Load a genre of your own: run this Python file, which defines GENRE. May be repeated."
    ),
]
_OPTION_GROUPS = {
    "What to make": "genre size code",
    "How hard": "level difficulty clues logic technique",
    "The look": "themed symmetry symmetric apart numbers",
    "How many": "count start not_in",
    "Output": "answer format output",
}

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


class _CommandWithGroups(TyperCommand):
    """A command whose help shows its many options in groups."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        records = {}
        for param in self.get_params(ctx):
            if record := param.get_help_record(ctx):
                records[param.name] = record
        for heading, names in _OPTION_GROUPS.items():
            with formatter.section(heading):
                formatter.write_dl([records.pop(name) for name in names.split() if name in records])
        with formatter.section("Running"):
            formatter.write_dl(list(records.values()))


def _add_command(command: Callable[..., None]) -> None:
    """Add a command to the program, with what all commands share: the option `--rules`, and the check of paths."""
    name = command.__name__.rstrip("_")

    @wraps(command)
    def checked(**options: Any) -> None:
        with ExitStack() as loaded:
            try:
                check_paths(name, options)
                for path in {each.resolve(): each for each in options.pop("rules") or ()}.values():
                    from csp_puzzles.genres.own_genres import forget, load_rules

                    loaded.callback(forget, load_rules(path).name)
            except InputError as error:
                tell(f"error: {error.for_command}")
                raise typer.Exit(BAD_INPUT) from None
            if "format" in options and options["output"] and options["output"].suffix.lower() in JSON_SUFFIXES:
                options["format"] = options["format"] or "json"
            command(**options)

    signature = inspect.signature(command)
    rules = inspect.Parameter("rules", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=_RULES)
    vars(checked)["__signature__"] = signature.replace(parameters=[*signature.parameters.values(), rules])
    checked.__annotations__ = {**command.__annotations__, "rules": _RULES}
    kind = _CommandWithGroups if command is generate.generate else TyperCommand
    app.command(name, cls=kind, short_help=str(command.__doc__).partition("\n")[0])(checked)


for command in (
    generate.generate,
    edit.edit,
    fill.fill,
    verdicts.verify,
    verdicts.solve,
    check.check,
    diagnose.diagnose,
    repair.repair,
    grade.grade,
    hint.hint,
    convert.convert,
    print_.print_,
    play.play,
    crosscheck.crosscheck,
    export.export,
    genres.genres,
):
    _add_command(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"csp-puzzles {__version__}")
        raise typer.Exit


@app.callback(context_settings={"help_option_names": ["-h", "--help"]})
def _root(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Solve, verify, generate, grade and print shading puzzles such as Kuromasu, Usowan, Heyawake and Hitori.

    Exit status: 0 success, 1 a puzzle or solver failed, 2 bad input, 3 out of time or memory, 130 interrupted.
    """


def run() -> None:
    # A stream that the caller has closed is None. Its descriptor is taken, or the next file to be opened would get it.
    for stream, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, stream) is None:
            setattr(sys, stream, Path(os.devnull).open(mode))  # noqa: SIM115
    for name in "SIGTERM", "SIGHUP":  # clean up as for Ctrl-C
        if hasattr(signal, name) and signal.getsignal(signal.Signals[name]) == signal.SIG_DFL:
            signal.signal(signal.Signals[name], signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Typer builds every command that it has, so it is left with only the one that was asked for.
    asked = [each for each in app.registered_commands if [each.name] == sys.argv[1:2]]
    app.registered_commands = asked or app.registered_commands
    app(prog_name="csp-puzzles")
