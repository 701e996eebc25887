"""Tests of how a run goes on past the puzzles of an earlier one."""

from dataclasses import replace

import pytest

from csp_puzzles import UnreachableError, dumps, find_repeats, generate_many, loads
from csp_puzzles.making import series
from csp_puzzles.parallel.workers import Workers
from tests.support import KUROMASU


def year(not_in=(), size=6, **options):
    puzzles = generate_many("kuromasu", 4, size, code="y", not_in=not_in, engine="sat", **{"level": 2} | options)
    return list(loads("\n".join(map(dumps, puzzles))))


@pytest.fixture
def tried(monkeypatch):
    """Record the codes that are tried, in a run that allows only a few repeats."""
    codes, generated = [], series.generated

    def noted(*arguments):
        codes.append(arguments[-1])
        return generated(*arguments)

    monkeypatch.setattr(series, "generated", noted)
    monkeypatch.setattr("csp_puzzles.making.series._MAX_REPEATS_IN_A_ROW", 3)
    return codes


@pytest.mark.parametrize("options", [{}, {"level": "1-2"}, {"level": None}, {"themed": True}])
def test_codes_that_the_records_tell_of_are_not_made_again(tried, options):
    earlier = year(**options)
    earlier += year(earlier, **options)
    tried.clear()
    later = year(earlier, **options)
    assert {each.id for each in earlier}.isdisjoint(tried)
    assert find_repeats(earlier + later) == {}
    assert [each.extra.get("level") for each in later] == [each.extra.get("level") for each in earlier[:4]]


@pytest.mark.parametrize("level", [2, "1-2"])
def test_a_run_goes_on_past_puzzles_with_no_record_of_their_codes(tried, level):
    earlier = year(level=level)
    later = year([each.bare() for each in earlier], level=level)
    assert (len(later), find_repeats(earlier + later)) == (4, {})


@pytest.mark.parametrize("other", [{"level": 1}, {"size": 5}, {"symmetry": "none"}])
def test_a_code_that_was_used_with_other_settings_is_made(tried, other):
    earlier = year(**other)
    tried.clear()
    year(earlier)
    assert tried[0] == "y"


def test_a_code_that_another_version_used_is_made(tried):
    earlier = [replace(each, extra=each.extra | {"generator": "0.1.0"}) for each in year()]
    tried.clear()
    year(earlier)
    assert tried[0] == "y"


@pytest.mark.parametrize("rungs", [1, 2])
def test_a_run_that_finds_only_the_earlier_puzzles_ends(tried, rungs):
    with pytest.raises(UnreachableError, match="few other"):
        list(series.series([lambda _: KUROMASU] * rungs, "y", range(1, 4), [KUROMASU], Workers(1)))
