import pytest

import csp_puzzles
from csp_puzzles import InputError, Puzzle

LINK = "https://puzz.link/p?kurodoko/5/4/4j65l34j7"


@pytest.mark.parametrize("wrong", [LINK, [LINK], None])
@pytest.mark.parametrize(
    "name",
    ["verify", "solve", "check", "diagnose", "repair", "grade", "hint", "fill", "dumps", "to_svg", "to_pdf", "to_html"],
)
def test_a_link_or_a_list_in_a_puzzles_place(name, wrong):
    with pytest.raises(InputError, match=r"Puzzle is needed|list of one puzzle"):
        getattr(csp_puzzles, name)(wrong)


@pytest.mark.parametrize(
    "arguments", [{"grid": [1, 2]}, {"grid": [[1]], "answer": ["."]}, {"grid": [[1]], "dots": [(0, 1)]}]
)
def test_a_puzzle_checks_what_it_is_given(arguments):
    with pytest.raises(InputError):
        Puzzle("kuromasu", **arguments)


def test_every_name_can_be_imported():
    assert all(getattr(csp_puzzles, name).__name__ == name for name in csp_puzzles.__all__)
