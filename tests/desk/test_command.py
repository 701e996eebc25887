"""Tests of the `edit` command, and who can reach its server."""

import asyncio
import json
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from csp_puzzles import dumps, load
from csp_puzzles.desk.server import Guard
from tests.desk.desk_process import Desk, wait_for_file
from tests.support import KUROMASU, USOWAN, assert_gone, cli

RECORD = dumps(KUROMASU)


@pytest.mark.parametrize(
    ("held", "args", "cause"),
    [
        (f"{RECORD}\n{RECORD}\n", [], "other than one JSON record"),
        (f"[{RECORD}]", [], "other than one JSON record"),
        (dumps(KUROMASU, "text"), [], "other than one JSON record"),
        ('{"name": "my settings"}', [], 'no "grid"'),
        (RECORD.replace("kuromasu", "knights"), [], "--rules"),
        (RECORD, [dumps(USOWAN, "url")], "would be destroyed"),
    ],
)
def test_an_existing_file_that_cannot_be_gone_on_with_is_left_alone(held, args, cause, tmp_path):
    (path := tmp_path / "a.json").write_text(held)
    result = cli("edit", *args, "-o", path)
    assert result.exit_code == 2
    assert cause in result.stderr
    assert path.read_text() == held


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--size", "101"], "limit of 1 to 100"),
        (["--genre", "sudoku"], "not supported"),
        ([RECORD, "--size", "5"], "for a new board"),
        ([f"{RECORD}\n{RECORD}"], "takes one puzzle"),
        (["missing.txt"], "cannot be read"),
        (["-o", "missing/a.json"], "cannot be written"),
        (["-o", "a.pdf"], "writes no .pdf"),
        (["-o", "."], "one JSON record"),
    ],
)
def test_bad_usage(args, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = cli("edit", *args)
    assert result.exit_code == 2
    assert cause in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_port_that_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("edit", "--port", taken.getsockname()[1])
    assert result.exit_code == 2
    assert "cannot be used" in result.stderr


def test_who_gets_in_and_how_it_ends(tmp_path):
    """One server is used for all of these, since it is slow to start."""
    (source := tmp_path / "in.json").write_text(RECORD)
    (browser := tmp_path / "browser").write_text(
        f'#!/bin/sh\nprintf %s "$1" >{tmp_path}/a && mv {tmp_path}/a {tmp_path}/opened'
    )
    browser.chmod(0o700)
    desk = Desk(tmp_path, source, "--engine", "sat", BROWSER=str(browser), WEB_CONCURRENCY="")
    try:
        _only_the_secret_and_our_own_name_get_in(desk)
        _the_browser_is_given_a_ticket_that_works_once(desk, wait_for_file(tmp_path, "opened"))
        _bad_requests_change_nothing(desk)
        assert desk.do("clue", cell=[0, 1], clue=2) == (200, "")
        children = desk.children
    finally:
        status, said = desk.stop()
    (draft,) = tmp_path.glob("**/drafts/*")
    assert (source.read_text(), list(load(draft))) == (RECORD, [KUROMASU.edited({1: 2})])
    assert (status, said.splitlines()[1:]) == (0, [f"saved; to go on: csp-puzzles edit -o {draft}"])
    assert children
    for child in children:
        assert_gone(child)


def _only_the_secret_and_our_own_name_get_in(desk):
    listening = [each.laddr.ip for each in psutil.Process(desk.process.pid).net_connections() if not each.raddr]
    assert listening == ["127.0.0.1"]
    status, _, headers = desk.request("GET", desk.path)
    assert status == 200
    assert headers["Content-Security-Policy"].startswith("default-src 'none'")
    change, port = json.dumps({"do": "clear", "cell": [0, 0]}), desk.host.partition(":")[2]
    for method, name, body in (
        ("GET", "", None),
        ("GET", "events", None),
        ("GET", "web/grid.js", None),
        ("POST", "do", change),
    ):
        for path in "/", "/%C3%A9/", f"{desk.path[:-2]}/", f"{desk.path[:-1]}x/":
            assert desk.request(method, path + name, body)[0] == 403
        for headers in {"Host": f"other.example:{port}"}, {"Origin": "http://other.example"}, {"Origin": "null"}:
            assert desk.request(method, desk.path + name, body, **headers)[0] == 403
    for name in "web/offline.py", "web/../../__init__.py", "page/%2e%2e/app.py":
        assert desk.request("GET", desk.path + name)[0] == 404


def _the_browser_is_given_a_ticket_that_works_once(desk, opened):
    path = opened.read_text().removeprefix(f"http://{desk.host}")
    assert desk.path not in path
    assert desk.request("GET", path)[2]["Location"] == desk.address
    assert desk.request("GET", path)[0] == 403


def _bad_requests_change_nothing(desk):
    for body in "", "[]", "{", "[" * 10**5, b"\xff", " " * (2 * 2**20 + 1):
        assert desk.request("POST", f"{desk.path}do", body)[0] == 400
    for what, keys in (
        ("run", {}),
        ("clue", {"cell": [9, 9], "clue": 1}),
        ("clue", {"cell": 0, "clue": 1}),
        ("border", {"cell": [0, 0], "other": [0, 1], "isDrawn": True}),
        ("new", {"genre": "kuromasu", "width": 10**9, "height": 1}),
        ("new", {"genre": "rules.py", "width": 5, "height": 5}),
        ("reopen", {"key": str(desk.folder / "in.json")}),
        ("paste", {"text": str(desk.folder / "in.json")}),
        ("export", {"form": "\ud800", "shows": "puzzle"}),
    ):
        assert desk.do(what, **keys)[0] == 400
    assert desk.events()["board"]["record"] == RECORD


@pytest.mark.parametrize(("seconds", "status"), [(60, 307), (0, 403)])
def test_a_ticket_that_no_browser_took_runs_out(monkeypatch, seconds, status):
    async def send(message):
        sent.append(message)

    monkeypatch.setattr("csp_puzzles.desk.server._TICKET_SECONDS", seconds)
    guard, sent = Guard(None, "here"), []
    request = {"type": "http", "path": guard.ticket.removeprefix("http://here"), "headers": [(b"host", b"here")]}
    with ThreadPoolExecutor() as apart:  # the browser's driver may have a loop on this thread
        apart.submit(asyncio.run, guard(request, None, send)).result()
    assert sent[0]["status"] == status


def test_no_other_command_loads_the_server():
    code = "import sys, csp_puzzles.cli.app; sys.exit(any(name in sys.modules for name in ('starlette', 'uvicorn')))"
    assert psutil.Popen([sys.executable, "-c", code]).wait() == 0
