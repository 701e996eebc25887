from dataclasses import replace

import pytest

from csp_puzzles import (
    Puzzle,
    UnfilledError,
    UnreachableError,
    __version__,
    dumps,
    fill,
    fill_many,
    generate,
    grade,
    verify,
)
from csp_puzzles.core.puzzle import blank
from csp_puzzles.formats.record import from_record
from tests import brute
from tests.support import GENRES, cli, corpus, samples, shared_input, typed


def design(genre, size=8):
    made = generate(genre, size, level=3, code="a", engine="sat")
    return made, made.bare().with_clues(dict.fromkeys(made.clues, "?"))


def assert_fills(puzzle, draft):
    assert verify(puzzle, engine="sat").answers == (puzzle.answer,)
    assert (puzzle.clues.keys(), puzzle.rooms, puzzle.hidden) == (draft.clues.keys(), draft.rooms, frozenset())
    assert draft.numbers.items() <= puzzle.numbers.items()
    assert draft.shading <= puzzle.shading
    assert puzzle.shading.isdisjoint(draft.dotted)


@pytest.mark.parametrize("genre", GENRES)
def test_published_layouts_are_filled_anew(genre):
    for record in [each for each in corpus(genre) if len(each["grid"]) <= 9 or genre == "usowan"][:4]:
        draft = from_record(record).bare()
        draft = draft.with_clues(dict.fromkeys(draft.clues, "?"))
        assert_fills(fill(draft, code="a", engine="sat"), draft)


@pytest.mark.parametrize(("genre", "size"), samples(8, with_groups=(None, 8)))
def test_givens_and_marks_hold_at_the_level_that_is_asked_for(genre, size):
    made, draft = design(genre, size)
    unshaded = [cell for cell in range(size**2) if cell not in made.shading and cell not in made.never_shaded]
    draft = draft.edited(dict(list(made.numbers.items())[::4])).with_shading(sorted(made.shading)[::6])
    draft = replace(draft, dots=made.board.cells(unshaded[::9]), extra={"author": "us"})
    puzzle = fill(draft, level=3, code="a", engine="sat")
    assert_fills(puzzle, draft)
    assert (grade(puzzle).level, puzzle.unmarked().extra) == (
        3,
        {"author": "us", "code": "a", "generator": __version__, "level": 3, "proofs": ["sat", "reasoning"]},
    )
    assert fill(draft, level=3, code="a", engine="both") == puzzle


@pytest.mark.parametrize(("genre", "size"), samples(8, with_groups=(None, 8)))
def test_a_picture_or_rooms_alone_get_a_layout(genre, size):
    made, _ = design(genre, size)
    picture = replace(made.with_clues({}), id=None, extra={})
    assert verify(fill(picture, code="a").bare()).answers == (made.answer,)
    puzzle = fill(picture.bare(), code="a")
    assert puzzle.rooms == made.rooms
    assert len(puzzle.shading) > 12


@pytest.mark.slow
def test_add_keeps_an_arrow_that_is_drawn_on_a_question_mark():
    draft = typed("yajisan-kazusan/?→ . . . ./. . . ?↓ ./. . . . ./. ?↑ . . ./. . . . ?←")
    for code in "ab":
        puzzle = fill(draft, add=True, code=code, engine="sat")
        assert [puzzle.clues[cell][-1] for cell in draft.clues] == list("→↓↑←")


def test_a_board_with_no_rooms_drawn_is_cut_to_suit_its_picture():
    picture = typed("usowan/# . . . ./. . # . ./. # . . #/. . . # ./# . . . .")
    puzzle = fill(picture, code="a")
    assert puzzle.answer == picture.answer
    assert len(puzzle.room_cells) > 1


@pytest.mark.parametrize(("genre", "count"), samples(80, with_groups=(None, 60)))
def test_a_unique_puzzle_with_one_number_hidden_is_filled(genre, count):
    filled = 0
    for puzzle in brute.random_puzzles(genre, count, seed="fill"):
        if (
            puzzle.numbers
            and len(brute.answers(puzzle)) == 1
            and not puzzle.hidden
            and puzzle.board.size > 1
            and all(puzzle.numbers.values())
        ):
            assert len(brute.answers(fill(puzzle.edited({min(puzzle.numbers): "?"}), code="a", engine="sat"))) == 1
            filled += 1
    assert filled


@pytest.mark.parametrize("grid", ["4 . . . ./6 5 . . ./. . . 3 4/. . . . .", "? + # . ./+ . . . ./# . . . ./. . . . ."])
def test_a_draft_with_nothing_to_vary_is_told_so_with_no_time_limit(grid):
    with pytest.raises(UnfilledError, match="nothing to choose"):
        fill(typed(grid), timeout=None)
    with pytest.raises(UnreachableError, match="nothing to choose"):
        fill(shared_input("more/fill-no-choice.txt"), timeout=None)


def test_a_hitori_with_no_question_mark_has_its_empty_cells_filled():
    draft = shared_input("more/fill-hitori-blanks.txt")
    assert_fills(fill(draft, code="a"), draft.with_clues({**dict.fromkeys(range(49), "?"), **draft.clues}))


@pytest.mark.parametrize(
    ("grid", "words"),
    [
        ("? ./. .//a a/b b", "the room at r2c1 has no [?]"),
        ("heyawake/? . . . .//a b c d e", "the run from r1c2 to r1c4"),
        ("5 . 2/. ? ./. . .", "the 5 at r1c1 must see 5 cells; and the 2 at r1c3 must see 2 cells"),
        ("# #/? .", "r1c1 and r1c2 share an edge"),
        ("hitori/# . ./. . ./. . .", "r1c3 could be shaded too"),
    ],
)
def test_a_design_that_can_never_work_is_told_so_with_the_place(grid, words):
    with pytest.raises(UnreachableError, match=f"can never work: .*{words}"):
        fill(typed(grid), timeout=None)


def test_where_none_is_found_the_best_try_shows_what_stays_open():
    draft = blank("kuromasu", 8, 8).with_clues({0: "?"})
    with pytest.raises(UnfilledError) as error:
        fill(draft, timeout=0.3)
    assert (7, 7) in error.value.open
    assert list(error.value.best.numbers) == [0]
    result = cli("fill", dumps(draft), "--timeout", 0.3)
    assert result.exit_code == 1
    assert "Add a ?" in result.stderr
    assert ".*" in result.stderr
    assert result.stdout == ""


def test_a_run_gives_different_puzzles_that_each_repeat_alone():
    _, draft = design("kuromasu")
    run = list(fill_many(draft, 3, code="r"))
    assert (len(set(run)), fill(draft, code="r-3")) == (3, run[2])


@pytest.mark.parametrize("clue", [None, "?"])
def test_a_draft_with_one_place_for_a_number_is_decided_by_trying_each(clue):
    def one_room(side):
        grid = [[clue, *[None] * (side - 1)], *[[None] * side] * (side - 1)]
        return Puzzle("heyawake", grid, [[0] * side] * side, loose_borders=[((2, 1), (2, 2))])

    assert fill(one_room(5), code="a", engine="sat", timeout=None).clues == {0: 9}
    with pytest.raises(UnreachableError, match="one place for a number, r1c1, and none will do"):
        fill(one_room(8), code="a", engine="sat", timeout=None)
