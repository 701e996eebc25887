"""Tests of proposals and exports, and the words in which they are refused."""

import re
from dataclasses import replace
from itertools import chain, repeat

import pytest

from csp_puzzles import InputError, PuzzleError, check, loads, verify
from csp_puzzles.core.symmetry import fingerprint, transformed
from csp_puzzles.desk import jobs
from csp_puzzles.desk.analysis import SolverOptions
from csp_puzzles.desk.views import desk_message
from csp_puzzles.formats.api import HOLD_ANSWERS, WRITERS
from tests import brute
from tests.support import AMBIGUOUS, KUROMASU, typed

SOLVER = SolverOptions("sat", None)
THEME = {"level": None, "numbers": None}


@pytest.mark.parametrize(
    ("how", "text"), [("fill", "? . . ./. . ? ./. ? . +/. . . ?"), ("add", "4 . . . ./6 5 . . ./. . . . ./+ . . . 7")]
)
def test_a_proposal_is_unique_and_has_the_setters_marks_alone(how, text):
    (made,) = jobs.propose(draft := typed(text), how, THEME | {"code": "a"}, set(), SOLVER)
    assert (len(brute.answers(made.bare())), made.answer, made.dots) == (1, None, draft.dots)


def test_a_fill_repeats_a_proposal_only_when_it_finds_no_other(monkeypatch):
    mirrored = transformed(KUROMASU, 1)
    fills = chain([KUROMASU, mirrored, other := KUROMASU.edited({1: 2})], repeat(KUROMASU))
    monkeypatch.setattr("csp_puzzles.fill", lambda *_, **__: next(fills))
    proposals = [next(jobs.propose(KUROMASU, "fill", THEME, {fingerprint(KUROMASU)}, SOLVER)) for _ in range(2)]
    assert proposals == [other, KUROMASU]


@pytest.mark.parametrize(
    ("how", "text", "theme", "words"),
    [
        ("fill", "? . ./. . ./. . .", {"symmetry": "half"}, "needs a ? at r3c3"),
        ("fill", "? ? ./. . ./. . .", {"apart": True}, "no numbers touch"),
        ("fill", "9 . ./. . ./. . ?", {}, "9 at r1c1"),
        ("fill", "? . ./. . ./. . .", {"numbers": "x"}, "such as 4,5"),
        ("add", "hitori/? ?/? ?", {"symmetry": "half"}, "no meaning"),
        ("repair", ". . ./. . .", {}, "Fill"),
    ],
)
def test_a_refusal_names_the_desks_controls(how, text, theme, words):
    with pytest.raises(PuzzleError) as refusal:
        list(jobs.propose(typed(text), how, THEME | theme, set(), SOLVER))
    assert words in (message := desk_message(refusal.value))
    assert not re.search("--|`|csp-puzzles", message)


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("none was found in 9 s (--timeout gives more): try again", "none was found in 9 s: try again"),
        ("use a or b, or load your own with --rules", "use a or b"),
        ("it has several answers. `csp-puzzles diagnose` shows why", "it has several answers"),
        ("line 1: '--x' is no number", "line 1: '--x' is no number"),
    ],
)
def test_advice_for_the_command_line_is_left_out(message, shown):
    assert desk_message(PuzzleError(message)) == shown


def exported(puzzle, form, shows="puzzle"):
    proof = verify(puzzle, engine="sat")
    answer = sorted(proof.answers[0].shading) if proof.verdict == "unique" else None
    return next(jobs.export(puzzle, answer, form, shows, SOLVER))


@pytest.mark.parametrize("puzzle", [KUROMASU, KUROMASU.without({0, 19})], ids=["unique", "ambiguous"])
@pytest.mark.parametrize("form", sorted(WRITERS))
def test_the_puzzle_alone_has_no_answer_and_no_marks(puzzle, form):
    marked = replace(puzzle, dots=[(0, 2)]).with_shading([1])
    assert list(loads(exported(marked, form).decode(), genre="kuromasu")) == [puzzle]


@pytest.mark.parametrize("shows", ["puzzle", "marks"])
def test_no_key_goes_out_that_tells_the_answer(shows):
    rows = verify(KUROMASU, engine="sat").answers[0].rows
    telling = dict.fromkeys(["solution", "Solution", "extra_solution", "extra_extra_solution", "Answer", "key"], rows)
    telling |= {"meta": {"solution_text": "r1c2"}, "from": exported(KUROMASU, "penpa", "answer").decode()}
    harmless = {"title": 'The "answer": none', "level": 2, "note": "no answer yet"}
    (read,) = loads(exported(replace(KUROMASU, extra=telling | harmless), "json", shows).decode())
    assert (read.answer, read.extra) == (None, harmless)


def test_a_play_page_and_a_penpa_link_offer_the_answer_only_if_asked():
    for form, sign in ("html", b"Show the answer</label>"), ("penpa", b"&a="):
        assert [sign in exported(KUROMASU, form, shows) for shows in ("puzzle", "answer")] == [False, True]


@pytest.mark.parametrize("form", sorted(WRITERS))
def test_an_answer_that_is_asked_for_is_given_or_refused(form):
    if form in HOLD_ANSWERS:
        assert check(next(loads(exported(KUROMASU, form, "answer").decode()))) == []
    else:
        with pytest.raises(InputError, match="no place for the answer"):
            exported(KUROMASU, form, "answer")
    with pytest.raises(InputError, match="no place for the path"):
        exported(KUROMASU, form, "path")


@pytest.mark.parametrize("form", ["text", "json", "penpa", "svg", "png", "pdf", "html"])
def test_a_draft_has_no_answer_to_give(form):
    with pytest.raises(InputError, match="proved unique"):
        exported(AMBIGUOUS, form, "answer")


def test_a_draft_goes_out_as_one_and_a_finished_puzzle_as_a_link_to_solve():
    assert b"#m=solve" in exported(KUROMASU, "penpa", "answer")
    assert b"Draft, not unique" in exported(AMBIGUOUS, "svg")
    assert list(loads(exported(marked := AMBIGUOUS.with_shading([0]), "json", "marks").decode())) == [marked]
    with pytest.raises(PuzzleError, match="not unique"):
        exported(AMBIGUOUS, "html")


@pytest.mark.parametrize(("form", "start"), [("png", b"\x89PNG"), ("pdf", b"%PDF"), ("html", b"<!doctype html>")])
def test_each_kind_of_file(form, start):
    assert exported(KUROMASU, form, "answer" if form == "html" else "path").startswith(start)
