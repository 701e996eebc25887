"""A trial is told link by link, and must end at the first contradiction that its reader could see."""

import re

import pytest

from csp_puzzles import generate
from csp_puzzles.core.bitboard import bitboard_of, cells_in, mask_of
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.reasoning.explanation import Explanation, sentences_of
from csp_puzzles.reasoning.reasoner import Reasoner
from tests.support import samples


def trials(puzzle):
    """Yield every failing trial, as the answer is filled in cell by cell, with the assignment that it starts from."""
    reasoner, answer = Reasoner(puzzle, Deadline(None)), mask_of(puzzle.shading)
    assignment = reasoner.propagate(reasoner.empty(), add=reasoner.all_slots)
    while cells := reasoner.open_cells(assignment):
        for cell in cells:
            as_shaded = not answer >> cell & 1
            for rounds in 0, 1, 4:
                if reasoner.probe(assignment, cell, as_shaded, rounds) is None:
                    yield assignment, *Explanation(reasoner, assignment, cell, as_shaded, rounds).explain()
                    break
        first = 1 << cells[0]
        assignment = reasoner.propagate(assignment, first & answer, first & ~answer)


def cases_of_settled_numbers(words):
    """Return the numbers that a clause supposes shaded or unshaded, after an earlier one has said which they are."""
    settled, found = set(), []
    for clause in sentences_of(words):
        claim, _, why = clause.partition(", since ")
        found += settled.intersection(re.findall(r"if the \S+ at (r\d+c\d+) is", why or claim))
        settled.update(re.findall(r"r\d+c\d+", claim))
    return found


@pytest.mark.parametrize(("genre", "count"), samples(1, 8, with_groups=(1, 4)))
def test_a_trial_goes_on_from_no_contradiction(genre, count):
    links = 0
    for code in range(count):
        puzzle = generate(genre, 6 if count == 1 else 7, level=4, code=f"trial{code}", engine="sat")
        board, bits = puzzle.board, bitboard_of(puzzle.board)
        rules = [rule for each in genre_of(puzzle).constraints(puzzle) if (rule := each.propagator(board))]
        for assignment, reason, chain, shades in trials(puzzle):
            shaded = assignment.shaded | reason.cells & shades
            unshaded = assignment.unshaded | reason.cells & ~shades
            for link in chain:
                assert not link.cells & (shaded | unshaded), reason.words
                assert not bits.next_to(shaded) & shaded, reason.words
                assert len(board.regions(cells_in(bits.all & ~shaded))) == 1, reason.words
                if link.technique != "neighbour":
                    assert all(rule.propagate(shaded, unshaded | bits.next_to(shaded)) for rule in rules), reason.words
                shaded, unshaded = shaded | link.cells & shades, unshaded | link.cells & ~shades
                links += 1
            assert cases_of_settled_numbers(reason.words) == [], reason.words
    assert links
