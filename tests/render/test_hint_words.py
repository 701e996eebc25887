"""Tests that a hint's words, which are fixed when a page is built, suit a player who is further on."""

import re

import pytest

from csp_puzzles import loads
from tests.render.tabs import made, playable
from tests.support import FAMILY

LASTING_NUMBERS = [
    r"r\d+c\d+|and \d+ more",  # cells
    r"(the|unshaded|shaded) \d+[←→↑↓s]? (at|on)",  # printed numbers
    r"(needs|not have|sees?) exactly \d+|2×2|3×3|needs \d+|a distance of \d+",  # what a rule asks for
    r"(at least|at most|no more than) \d+",  # bounds
    r"would have \d+( to \d+)?(?=;|$| if )",  # every value that is still possible
    r"exactly (?P<barred>\d+) shaded cells? in its 3×3 block, but would have (?P=barred)",  # with no cell left open
]
LINKS = {
    "aquapelago": "aquapelago/6/6/n2g2t3o1",
    "akichiwake": "akichi/6/6/22mmmm0f0dh4g32g14g1g",
    "one-room-one-door": "oneroom/6/6/bbbbff00e8rgh0g1g111g0",
    "oasis": "oasis/6/6/g1j15o1k224i41g3i",
}


@pytest.mark.parametrize("genre", dict.fromkeys([*FAMILY, *LINKS]))
def test_a_hint_states_no_count_that_further_marks_could_change(genre):
    puzzles = loads(LINKS[genre]) if genre in LINKS else [made(genre, 6, level) for level in (3, 4)]
    steps = [step for puzzle in puzzles for step in playable(puzzle)["steps"]]
    texts = [re.sub(LASTING_NUMBERS[-1], "", step["words"]) for step in steps]
    assert any("suppose" in text for text in texts)
    assert [text for text in texts if re.search(r"\d", re.sub("|".join(LASTING_NUMBERS), "", text))] == []
