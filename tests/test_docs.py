"""The examples in the docs, run as tests: `console` and `python` blocks, and those that show a format."""

import os
import re
import runpy
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from csp_puzzles import generate, loads, register, verify
from csp_puzzles.genres.catalogue import GENRES
from csp_puzzles.genres.own_genres import forget
from tests.support import ROOT, SAMPLES

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language, pages=PAGES):
    return [
        pytest.param(block, id=f"{page.name}-{place}")
        for page in pages
        for place, block in enumerate(re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S))
    ]


@pytest.mark.parametrize("block", blocks("console"))
def test_commands_print_what_the_docs_show(block, tmp_path):
    (tmp_path / "models").symlink_to(ROOT / "models")
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
        command, _, shown = example.replace("\n> ", "\0").partition("\n")  # "> " carries a command on
        command = command.replace("\0", "\n")
        result = subprocess.run(command, shell=True, cwd=tmp_path, env=environment, text=True, capture_output=True)
        printed = re.sub(r" +$", "", result.stdout + result.stderr, flags=re.M)
        assert result.returncode == any(words in shown for words in ("): multiple", "): none", "Failure 1")), printed
        assert re.fullmatch(".*".join(map(re.escape, shown.split("…"))), printed, re.S), printed


@pytest.mark.parametrize("block", blocks("python"))
def test_python_examples_run(block, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    solver = runpy.run_path(str(ROOT / "models" / "kuromasu.py"))["answers"]
    monkeypatch.setitem(sys.modules, "my_package", SimpleNamespace(my_solver=solver))
    known, names = set(GENRES), {}
    try:
        exec(block, names)
        for name in [name for name in names if name.startswith("test_")]:
            names[name]()
        if "assert" not in block:  # then it is a file for --rules
            register(names["GENRE"])
            assert verify(generate(names["GENRE"].name, 5, level=3, code="docs")).verdict == "unique"
    finally:
        for name in GENRES.keys() - known:
            forget(name)


@pytest.mark.slow
def test_python_examples_pass_a_type_check(tmp_path):
    for place, block in enumerate(blocks("python")):
        (tmp_path / f"example_{place}.py").write_text(block.values[0], "utf-8")
    (tmp_path / "my_package.py").write_text("def my_solver(record: dict[str, object]) -> list[list[str]]: return []")
    options = "--check-untyped-defs", "--follow-imports=silent", "--ignore-missing-imports"
    command = [sys.executable, "-m", "mypy", *options, "."]
    environment = os.environ | {"MYPYPATH": str(ROOT)}
    result = subprocess.run(command, cwd=tmp_path, env=environment, text=True, capture_output=True)
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize(
    "block", blocks("(?:text|json)", [ROOT / "docs" / name for name in ("formats.md", "typed-grids.md")])
)
def test_each_format_example_is_one_of_the_sample_boards(block):
    assert {each.bare() for each in loads(block)} <= set(SAMPLES.values())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]+)#?([^)]*)", page.read_text("utf-8")):
        assert (page.parent / target).exists()
        if anchor:
            assert re.search(
                f"^#+ {anchor.replace('-', ',?.')}$", (page.parent / target).read_text("utf-8"), re.M | re.I
            )
