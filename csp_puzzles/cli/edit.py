"""The `edit` command: the setter's editor, served to a browser."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from csp_puzzles.cli import options
from csp_puzzles.cli.batch import Input
from csp_puzzles.cli.status import running, tell
from csp_puzzles.core.deadline import DEFAULT_TIMEOUT
from csp_puzzles.core.errors import InputError, one_line
from csp_puzzles.genres.catalogue import FLAGSHIPS, genre_named

if TYPE_CHECKING:
    from csp_puzzles.desk.autosave import DraftFile
    from csp_puzzles.desk.draft import Draft
    from csp_puzzles.desk.server import Guard
    from csp_puzzles.desk.session import Session


def edit(
    context: typer.Context,
    source: Annotated[
        str | None,
        typer.Argument(
            metavar="[INPUT]", help="A puzzle to start from: a file, link or game ID. The file is never changed."
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Save each change to this JSON file. If the file exists, go on editing it. Default: a new draft in "
            "your data folder.",
        ),
    ] = None,
    genre: Annotated[
        str | None,
        typer.Option(help=f"The genre of a new board (default: {FLAGSHIPS[0]}), or of input that names none."),
    ] = None,
    size: Annotated[
        str | None, typer.Option(metavar="N|WxH", help="The size of a new board, as N or width x height. Default: 10.")
    ] = None,
    engine: options.Engine = "cpsat",
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    port: Annotated[
        int,
        typer.Option(
            min=0, max=65535, metavar="N", help="The local port on which to serve the editor; 0 picks a free one."
        ),
    ] = 0,
    no_open: Annotated[
        bool, typer.Option("--no-open", help="Print the editor's address, but do not open a browser.")
    ] = False,
    input_format: options.InputFormat = None,
) -> None:
    """Edit a puzzle in your browser, and see whether it is unique."""
    from csp_puzzles.desk.analysis import SolverOptions
    from csp_puzzles.desk.autosave import DraftFile
    from csp_puzzles.desk.draft import Draft
    from csp_puzzles.desk.server import listen, serve
    from csp_puzzles.desk.session import Session
    from csp_puzzles.making.request import sides_of

    with running(), listen(port) as listener:
        if source is not None and size:
            raise InputError("--size is for a new board: leave it out, and resize INPUT at the desk")
        draft = Draft(genre_named(genre or FLAGSHIPS[0]), *sides_of(size or 10, least=1))
        file: DraftFile | None
        if output and _holds_anything(output):
            if source is not None:
                raise InputError(f"{output} exists, and would be destroyed: leave out INPUT to go on with it")
            file = DraftFile(output)
            draft = file.read()
        else:
            draft = draft if source is None else _read(source, genre, input_format)
            file = _create_file(output, draft) if output else None
        origin = Path(os.path.realpath(source)) if source else None
        rules = list(map(Path, context.params["rules"] or ()))
        session = Session(draft, file, SolverOptions(engine, timeout), origin, rules)
        serve(session, listener, lambda guard: _announce(session, guard, not no_open))
        _finish_saving(session)


def _holds_anything(path: Path) -> bool:
    """Return whether the file of `-o` has content, and refuse a path that cannot serve as one."""
    if str(path) == "-" or path.suffix.lower() in (".pdf", ".svg", ".png", ".html") or path.exists() != path.is_file():
        raise InputError(f"-o is a file for one JSON record, such as draft.json, not {path}")
    if path.exists() and not os.access(path, os.W_OK):
        raise InputError(f"{path} cannot be written: give it as INPUT, to work on a copy")
    return path.exists() and path.stat().st_size > 0


def _read(source: str, genre: str | None, input_format: str | None) -> "Draft":
    from csp_puzzles.desk.autosave import DraftFile
    from csp_puzzles.desk.draft import Draft

    if os.path.isfile(source) and input_format in (None, "json"):  # noqa: PTH113  (a link may be too long for a Path)
        with suppress(InputError):  # a saved draft may not be a puzzle yet
            return DraftFile(Path(source)).read()
    return Draft.of(Input([source], genre, input_format).only("edit").puzzle)


def _create_file(path: Path, draft: "Draft") -> "DraftFile":
    from csp_puzzles.desk.autosave import DraftFile

    try:
        file = DraftFile(path)
        file.write(draft)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}") from None
    return file


def _announce(session: "Session", guard: "Guard", opens: bool) -> None:
    import threading
    import webbrowser

    def open_browser() -> None:
        if not webbrowser.open(guard.ticket):
            tell("no browser was found: open that address in one")

    print(guard.address, flush=True)
    tell(f"each change is saved in {session.autosave.file.path}; Ctrl-C closes the desk")
    if (earlier := session.events.parts["drafts"]["earlier"]) and not session.autosave.file.is_written:
        tell(f"the page offers your earlier drafts; the latest is {one_line(earlier[0][1])}")
    if opens:
        threading.Thread(target=open_browser, daemon=True).start()  # some browsers are waited for


def _finish_saving(session: "Session") -> None:
    autosave, draft = session.autosave, session.history.now
    if autosave.error:
        autosave.rescue(draft)
    if autosave.error:
        raise InputError(f"the board could not be saved ({autosave.error}), so here is its record:\n{draft.record}")
    if autosave.abandoned:
        tell(f"{autosave.abandoned} does not hold the latest changes")
    if session.command:
        tell(f"saved; to go on: {session.command}")
