"""Typer commands: parse, call the API, print. A command imports what it needs only when it runs."""

import io
import signal
import sys
from typing import Annotated

import typer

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
    grade,
    hint,
    play,
    print_,
    repair,
    verdicts,
)
from csp_puzzles.cli.own_rules import with_rules

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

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
):
    app.command(command.__name__.rstrip("_"), short_help=str(command.__doc__).partition("\n")[0])(with_rules(command))


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"csp-puzzles {__version__}")
        raise typer.Exit


@app.callback(context_settings={"help_option_names": ["-h", "--help"]})
def _root(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Prove, generate, grade and print shading puzzles whose shaded cells never touch.

    Exit status: 0 all is well, 1 a puzzle or solver failed, 2 bad input, 3 undecided, 130 interrupted.
    """


def run() -> None:
    for name in "SIGTERM", "SIGHUP":  # clean up as for Ctrl-C
        if hasattr(signal, name) and signal.getsignal(signal.Signals[name]) == signal.SIG_DFL:
            signal.signal(signal.Signals[name], signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    app(prog_name="csp-puzzles")
