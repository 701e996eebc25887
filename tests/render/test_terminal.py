"""Tests of how boards are drawn in a terminal."""

from csp_puzzles.render.terminal import Screen, View
from tests.support import USOWAN, USOWAN_ANSWER

ANSWER = View(USOWAN_ANSWER.shading, pointed={6}, finished=True)


def test_rooms_are_outlined_and_cells_marked():
    assert Screen(columns=80).draw(USOWAN, ANSWER).splitlines() == [
        "┌───────────┐",
        "│███  1!  0 │",
        "├───────────┤",
        "│ 1! ███  · │",
        "│           │",
        "│ *   1   0 │",
        "└───────────┘",
    ]


def test_colour_only_where_it_is_wanted():
    assert "\x1b[" in Screen(80, colour=True).draw(USOWAN, ANSWER)
    assert Screen().draw(USOWAN, ANSWER).isascii()


def test_boards_stand_side_by_side_where_there_is_room():
    assert [len(Screen(columns).draw(USOWAN, ANSWER, ANSWER).splitlines()) for columns in (80, 20)] == [7, 15]
    assert Screen(columns=8).draw(USOWAN, ANSWER) == Screen().draw(USOWAN, ANSWER)
