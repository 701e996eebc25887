"""A sample of a draft's answers, and its open cells: those outside the backbone."""

from collections.abc import Iterable, Sequence

from csp_puzzles.core.bitboard import cells_in, mask_of
from csp_puzzles.core.board import Shading
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.making.edits import Edits
from csp_puzzles.solving.backbone import differing_answers
from csp_puzzles.solving.cut_loop import cut_loop_for

_SAMPLES = 12


class AnswerSample:
    """Some `answers` of a puzzle, the `known` ones first, and the exact mask of its `open_cells`."""

    def __init__(self, puzzle: Puzzle, known: Sequence[Shading], deadline: Deadline) -> None:
        self.puzzle, self._loop = puzzle, cut_loop_for(puzzle, deadline)
        first = known[0] if known else self._loop.answer()
        self.answers, self.open_cells = list(known), 0
        if first is None:
            return
        self.answers = self.answers or [first]
        agreed = set(range(puzzle.board.size)).difference(*[first ^ each for each in known])
        self.answers += differing_answers(self._loop, first, agreed)
        self.open_cells = mask_of(set[int]().union(*[first ^ each for each in self.answers]))

    def draw_sample(self, edits: Edits, places: Iterable[int], rng: Rng) -> None:
        """Add some random answers. For each room among `places`, also add one for each number that the sample lacks."""
        model, cells = self._loop.model, cells_in(self.open_cells)
        is_new = model.new_literal()
        for answer in self.answers:
            model.block(answer, cells, is_new)
        for _ in range(_SAMPLES):
            if not self._draw(is_new, rng):
                return
            model.block(self.answers[-1], cells, is_new)
        if genre_of(self.puzzle).sites.are_areas:  # extreme room counts settle most cells, but are seldom drawn
            for place in places:
                if mask_of(self.puzzle.room_of(place)) & self.open_cells and place not in self.puzzle.numbers:
                    self._draw_each_number(edits, place, rng)

    def _draw_each_number(self, edits: Edits, place: int, rng: Rng) -> None:
        model, has_met_one = self._loop.model, False
        for edit in edits.every(place):
            if edits.keeping(edit, self.answers):
                has_met_one = True
                continue
            selector = model.new_literal()
            for constraint in edits.constraints(edit):
                constraint.encode(model, selector)
            is_possible = self._draw(selector, rng)
            model.clauses.append((-selector,))
            if has_met_one and not is_possible:
                return

    def _draw(self, selector: int, rng: Rng) -> bool:
        """Add a random answer under this assumption, and return whether there was one."""
        preferred = [cell + 1 if rng.chance(0.5) else ~cell for cell in rng.shuffled(cells_in(self.open_cells))]
        answer = self._answer_near(selector, preferred)
        if answer is not None:
            self.answers.append(answer)
        return answer is not None

    def _answer_near(self, selector: int, preferred: list[int]) -> Shading | None:
        return self._loop.answer([selector], prefer=preferred)

    def learn(self, answers: Iterable[Shading]) -> None:
        """Add these answers to the sample. Each must be an answer of this draft, perhaps found with more numbers."""
        self.answers += [answer for answer in answers if answer not in self.answers]


class RepeatableSample(AnswerSample):
    """A sample that depends only on the solver's verdicts, so that a seed gives one puzzle. It is slower to draw."""

    def draw_sample(self, edits: Edits, places: Iterable[int], rng: Rng) -> None:
        self.answers = []
        super().draw_sample(edits, places, rng)

    def _answer_near(self, selector: int, preferred: list[int]) -> Shading | None:
        return self._loop.first_answer_by(preferred, [selector])

    def learn(self, answers: Iterable[Shading]) -> None:
        pass
