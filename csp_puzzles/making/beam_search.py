"""Beam search for a few edits to a draft's numbers that make it unique. The answer need not be chosen in advance.

To *evaluate* a draft is to compute its backbone, and so its open cells, as an `AnswerSample`. That is expensive, so a
draft's edits are first ranked on a sample of its answers: the fewer cells differ among the answers that an edit keeps,
the better. The best few are evaluated, and the drafts with the fewest open cells form the next beam. The first draft
with no open cell is the result.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from itertools import chain, islice

from csp_puzzles.core.bitboard import cells_in
from csp_puzzles.core.board import Shading
from csp_puzzles.core.clues import HIDDEN
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.engines.choice import INCREMENTAL
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.making.answer_sample import AnswerSample
from csp_puzzles.making.edits import Edits, changed_cells, nearest_first
from csp_puzzles.rules.numbering import Edit, Preferences
from csp_puzzles.solving.corrections import suspects

_BEAM_WIDTH, _EVALUATIONS_PER_ROUND = 3, 12
_WIDENING_FACTOR = 3  # after a dead end, the beam width and the evaluations per round grow by this factor
# Each budget is in cells: divided by the board's size, it gives a number of evaluations.
_SEARCH_BUDGET, _MIN_EVALUATIONS = 30_000, 100  # for a whole search; a widened search gets twice this
_EXTRA_EDIT_BUDGET = 2500  # for further edits, which rank low but may make the draft unique at once
_FALSE_NUMBER_BUDGET = 15_000  # for edits that give a constraint the false number it needs: no sample can rank them
_MAX_EDITS_REVISED = 4  # other values are tried in a start's edited cells only if it has at most this many


class BeamSearch:
    """A beam search over edits of the puzzle `given`. With an `answer`, every edit keeps that answer.

    `accepts` is called on each unique puzzle, with its answer, and may reject it. `arrows` maps cells to the directions
    of their arrows, which no edit changes.
    """

    def __init__(
        self,
        given: Puzzle,
        answer: Shading | None,
        preferences: Preferences,
        rng: Rng,
        deadline: Deadline,
        sample_class: type[AnswerSample] = AnswerSample,
        accepts: Callable[[Puzzle], bool] = lambda unique: True,
        arrows: Mapping[int, str] | None = None,
    ) -> None:
        self._given, self._answer, self._genre = given, answer, genre_of(given)
        self._preferences, self._rng, self._deadline = preferences, rng, deadline
        self._sample_class, self._accepts, self._arrows = sample_class, accepts, arrows
        self.nearest: AnswerSample | None = None
        """The draft with the fewest open cells so far."""

    def search(self, starts: Sequence[Puzzle]) -> Puzzle | None:
        """Return a unique puzzle with its answer, or None. Each start must have an answer.

        A start is the given puzzle, with any edits that it needs to have one.

        The first search only adds numbers, unless every cell has one. At a dead end, a wider one may change them too.
        """
        max_evaluations = max(_MIN_EVALUATIONS, _SEARCH_BUDGET // self._given.board.size)
        found = self.run(starts, max_evaluations, may_change=self._genre.sites.are_all_numbered)
        if found is None and (self._evaluations_left > 0 or self._genre.sites.are_areas):
            return self.run(starts, 2 * max_evaluations, may_change=True, width=_WIDENING_FACTOR)
        return found

    def run(self, starts: Sequence[Puzzle], max_evaluations: int, may_change: bool, width: int = 1) -> Puzzle | None:
        """Search until a draft is unique, no edit helps, or about `max_evaluations` drafts have been evaluated."""
        self._evaluations_left, self._seen = max_evaluations, set[Puzzle]()
        beam = self._best(self._first_drafts(starts), width * _BEAM_WIDTH)
        while beam and beam[0].open_cells and self._evaluations_left > 0:
            before, count = beam[0].open_cells.bit_count(), width * _EVALUATIONS_PER_ROUND // len(beam)
            moves = [self._next_drafts(draft, count, may_change) for draft in beam]
            if may_change and self._answer is None and not self._genre.sites.are_all_numbered:
                numbers = nearest_first(self._given, beam[0].puzzle.numbers, cells_in(beam[0].open_cells))
                moves[:0] = [self._revisions(beam[0].puzzle, cell) for cell in numbers[:count]]
            beam = self._best(chain(*moves), width * _BEAM_WIDTH)
            if not may_change:
                beam = [draft for draft in beam if draft.open_cells.bit_count() < before]
        if not beam or beam[0].open_cells:
            return None
        return beam[0].puzzle.with_shading(beam[0].answers[0])

    def _best(self, drafts: Iterable[AnswerSample], count: int) -> list[AnswerSample]:
        """Return the first of these drafts that is unique, or else those with the fewest open cells."""
        found = []
        for draft in drafts:
            if draft.open_cells:
                found.append(draft)
            elif self._accepts(draft.puzzle.with_shading(draft.answers[0])):
                return [draft]
        found.sort(key=lambda draft: draft.open_cells.bit_count())
        if found and (not self.nearest or found[0].open_cells.bit_count() < self.nearest.open_cells.bit_count()):
            self.nearest = found[0]
        return found[:count]

    def _first_drafts(self, starts: Sequence[Puzzle]) -> Iterator[AnswerSample]:
        """Yield the initial drafts. If the given puzzle has no answer, those that are one edit away come first."""
        given, edited = self._given, changed_cells(self._given, starts[0])
        if edited and self._answer is None:
            for cell in sorted(each for each in suspects(given, INCREMENTAL, self._deadline) if each is not None):
                yield from self._revisions(given, cell)
            if self._genre.sites.affect_other_clues:  # a missing clue may be to blame, though no core can point at it
                empty = nearest_first(given, set(range(given.board.size)) - given.clues.keys(), edited)
                for cell in empty[: _EXTRA_EDIT_BUDGET // given.board.size]:
                    yield from self._revisions(given.edited({cell: HIDDEN}), cell)
            if len(edited) <= _MAX_EDITS_REVISED:
                for start in starts:
                    for cell in changed_cells(given, start):
                        yield from self._revisions(start, cell)
        yield from self._evaluate(starts, [] if self._answer is None else [self._answer])

    def _next_drafts(self, draft: AnswerSample, count: int, may_change: bool) -> Iterator[AnswerSample]:
        """Yield the draft with each of its most promising edits. Adding a number goes before changing one."""
        puzzle, edits = draft.puzzle, Edits(draft.puzzle, self._preferences, self._deadline, self._arrows)
        places = [place for place in edits.places if may_change or place not in puzzle.numbers]
        places.sort(key=lambda place: place in puzzle.clues)
        draft.draw_sample(edits, places if self._answer is None else (), self._rng)
        candidates = list(edits.distinguishing(places, draft.answers, draft.open_cells))
        if may_change:
            candidates += edits.against(draft.answers[0], draft.answers[1])
        yield from self._promising(draft, edits, candidates, count)
        if puzzle == self._given and self._answer is None:
            yield from self._unranked_drafts(
                edits, nearest_first(puzzle, places, cells_in(draft.open_cells)), draft.answers
            )

    def _revisions(self, puzzle: Puzzle, cell: int) -> Iterator[AnswerSample]:
        """Yield the puzzle with other numbers in this cell. The empty cell comes last, as it changes the layout."""
        emptied = puzzle.without_numbers([cell])
        self._seen.discard(emptied)
        drafts, edits = list(self._evaluate([emptied])), Edits(emptied, self._preferences, self._deadline, self._arrows)
        for draft in drafts:
            draft.draw_sample(edits, [cell], self._rng)
            yield from self._promising(draft, edits, edits.like(cell, self._given.numbers.get(cell, 0)), 2)
        # A constraint that needs a number may as well get it in another of its places.
        if places := edits.needing(cell):
            yield from self._unranked_drafts(edits, [cell] if cell in self._given.numbers else places, [])
        if not self._genre.sites.are_all_numbered:
            yield from drafts

    def _promising(
        self, draft: AnswerSample, edits: Edits, candidates: list[Edit], count: int
    ) -> Iterator[AnswerSample]:
        """Evaluate and yield the best `count` candidates, and some more that keep only one answer of the sample.

        Answers that an evaluation finds join the sample, so each candidate is ranked again before its turn.
        """
        queue = [(0, order, 0, list[Shading]()) for order in range(len(candidates))]
        limit, evaluated = count + _EXTRA_EDIT_BUDGET // draft.puzzle.board.size, 0
        while queue and evaluated < limit:
            spread, order, judged, kept = heappop(queue)
            edit = candidates[order]
            if judged < len(draft.answers):
                kept = kept + edits.keeping(edit, draft.answers[judged:])
                if kept and self._answer in (None, kept[0]):
                    spread = len(frozenset.union(*kept) - frozenset.intersection(*kept))
                    heappush(queue, (spread, order, len(draft.answers), kept))
                continue
            if spread and evaluated >= count:
                return
            evaluated += 1
            for child in self._evaluate([draft.puzzle.edited(edit)], kept):
                yield child
                if self._genre.clue_scheme.is_additive and edit.keys().isdisjoint(draft.puzzle.numbers):
                    draft.learn(child.answers)

    def _unranked_drafts(
        self, edits: Edits, places: Sequence[int], sample: Sequence[Shading]
    ) -> Iterator[AnswerSample]:
        """Evaluate and yield some edits that rule out the whole sample, as they may keep or admit another answer."""
        cells = _FALSE_NUMBER_BUDGET if places and edits.needing(places[0]) else _EXTRA_EDIT_BUDGET
        unmet = (edit for place in places for edit in edits.every(place) if not edits.keeping(edit, sample))
        return self._evaluate(map(edits.puzzle.edited, islice(unmet, cells // self._given.board.size)))

    def _evaluate(self, puzzles: Iterable[Puzzle], known: Sequence[Shading] = ()) -> Iterator[AnswerSample]:
        """Evaluate and yield each puzzle that is new and has an answer with a shaded cell."""
        for puzzle in puzzles:
            if puzzle not in self._seen:
                self._seen.add(puzzle)
                draft = self._sample_class(puzzle, known, self._deadline)
                if any(draft.answers):
                    self._evaluations_left -= 1
                    yield draft
