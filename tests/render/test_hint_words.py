"""This module tests that a hint's words, which are fixed when a page is built, suit a player who is further on."""

import re

import pytest

from tests.render.tabs import made, playable
from tests.support import FAMILY

LASTING_NUMBERS = [
    r"r\d+c\d+|and \d+ more",  # cells
    r"(the|unshaded|shaded) \d+[←→↑↓s]? (at|on)",  # printed numbers
    r"(needs|not have|sees?) exactly \d+|3×3|needs \d+|a distance of \d+",  # what a rule asks for
    r"(at least|at most|no more than) \d+",  # bounds
    r"exactly (?P<barred>\d+) shaded cells? in its 3×3 block, but would have (?P=barred)",  # with no cell left open
]


@pytest.mark.parametrize("genre", FAMILY)
def test_a_hint_states_no_count_that_further_marks_could_change(genre):
    steps = [step for level in (3, 4) for step in playable(made(genre, 6, level))["steps"]]
    texts = [re.sub(LASTING_NUMBERS[-1], "", step["words"]) for step in steps]
    assert any("suppose" in text for text in texts)
    assert [text for text in texts if re.search(r"\d", re.sub("|".join(LASTING_NUMBERS), "", text))] == []
