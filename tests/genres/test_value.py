"""Rules that are plain functions, compared with brute force."""

import re
import subprocess
from collections import Counter
from dataclasses import replace
from functools import partial

import pytest

from csp_puzzles import (
    Count,
    Genre,
    InputError,
    Puzzle,
    Same,
    Value,
    diagnose,
    dumps,
    generate,
    grade,
    hint,
    repair,
    solve,
    verify,
)
from csp_puzzles.formats.record import from_record
from tests import brute
from tests.functions import NUMBERS, RandomRules, random_cases
from tests.support import cli, corpus, program, records, slow

VERDICTS = ("none", "unique", "multiple")
OFF_BY_ONE = """from csp_puzzles import Genre, Value


def seen(board, cell, shaded):
    count = 1
    for ray in board.rays[cell]:
        for other in ray:
            if other in shaded:
                break
            count += 1
    return count


GENRE = Genre(
    "off-by-one",
    words="A number is one more or one less than the cells that it sees, itself included.",
    numbers=range(1, 13),
    clue=lambda board, cell, number: [
        Value(lambda shaded: seen(board, cell, shaded), {number - 1, number + 1}, monotone=True)
    ],
)
"""
DRAFT = "off-by-one\n3 . .\n. . .\n. . 4"
either_kind = pytest.mark.parametrize("is_monotone", [False, True])


@pytest.fixture
def rules_file(tmp_path):
    (path := tmp_path / "rules.py").write_text(OFF_BY_ONE)
    return path


def found(puzzle, engine="sat"):
    result = solve(puzzle, 0, engine=engine)
    assert result.complete
    return Counter(frozenset(each.shaded) for each in result.answers)


@either_kind
@pytest.mark.parametrize(("engine", "count"), [("sat", 40), ("cpsat", 10), slow("both", 40), slow("sat", 200)])
@pytest.mark.parametrize(("source", "base"), [("clue", None), ("always", None), ("both", "heyawake")])
def test_whole_answer_sets_equal_brute_force(own_genre, source, base, is_monotone, engine, count):
    sizes = set()
    for _, puzzle, answers in random_cases(own_genre, count, source, is_monotone=is_monotone, base=base):
        assert verify(puzzle, engine=engine).verdict == VERDICTS[min(2, len(answers))], puzzle
        if engine == "sat" or len(answers) < 8:
            assert found(puzzle, engine) == Counter(answers), puzzle
            sizes.add(len(answers))
    assert len(sizes) > 1


@pytest.mark.parametrize("source", ["clue", "always"])
@pytest.mark.parametrize("base", ["kuromasu", "usowan", "hitori", "aquapelago", "oasis"])
def test_a_function_narrows_the_answers_of_any_base(own_genre, base, source):
    narrowed = 0
    for _, puzzle, answers in random_cases(own_genre, 25, source, base=base):
        assert found(puzzle) == Counter(answers), puzzle
        narrowed += answers != brute.answers(Puzzle(base, puzzle.grid, puzzle.rooms))
    assert narrowed


def seen(board, cell, most, shaded):
    """Count the cells in sight, stopping past `most`, since a function that reads fewer cells gives stronger cuts."""
    count = 1
    for ray in board.rays[cell]:
        for other in ray:
            if count > most or other in shaded:
                break
            count += 1
    return count


@pytest.mark.slow
def test_kuromasu_as_a_function_proves_the_published_puzzles(own_genre):
    own_genre(Genre("sight", words="", numbers=[1], clue=lambda b, cell, n: [Value(partial(seen, b, cell, n), n)]))
    for record in corpus("kuromasu"):
        result = verify(Puzzle("sight", from_record(record).grid), engine="sat")
        assert (result.verdict, [list(each.rows) for each in result.answers]) == ("unique", [record["answer"]])


@either_kind
@pytest.mark.parametrize(("engine", "count"), [("sat", 80), slow("cpsat", 80), slow("sat", 400)])
def test_diagnosis_equals_brute_force(own_genre, is_monotone, engine, count):
    met = Counter()
    for rules, puzzle, answers in random_cases(own_genre, count, is_monotone=is_monotone):
        result, board = diagnose(puzzle, engine=engine), puzzle.board
        assert result.verdict == VERDICTS[min(2, len(answers))]
        if len(answers) > 1:
            assert set(result.open) == frozenset.union(*answers) - frozenset.intersection(*answers)
        elif answers:
            spare = [cell for cell in puzzle.clues if rules.answers(puzzle.without({cell})) == answers]
            assert result.redundant == board.cells(spare), puzzle
            met.update(spare=len(spare), needed=len(puzzle.clues) - len(spare))
        else:
            core = puzzle.without(puzzle.clues.keys() - set(map(board.index, result.conflict)))
            assert not rules.answers(core), puzzle
            assert all(rules.answers(core.without({cell})) for cell in core.clues), puzzle
            met.update(conflict=len(core.clues) > 1)
    assert len(+met) == 3


@either_kind
@pytest.mark.parametrize("count", [10, slow(60)])
def test_a_repair_is_unique_and_one_change_where_one_will_do(own_genre, is_monotone, count):
    changed = 0
    for rules, puzzle, answers in random_cases(own_genre, count, is_monotone=is_monotone):
        cells = set(range(puzzle.board.size)) - puzzle.numbers.keys() if answers else puzzle.numbers
        edited = [puzzle.edited({cell: value}) for cell in cells for value in [*NUMBERS, *[None] * (not answers)]]
        if puzzle.numbers and any(len(each) == 1 and all(each) for each in map(rules.answers, edited)):
            result = repair(puzzle, engine="sat")
            assert rules.answers(result.puzzle) == {frozenset(result.puzzle.answer.shaded)}
            assert len(result.changes) == (len(answers) != 1), puzzle
            changed += len(result.changes)
    assert changed


@either_kind
@pytest.mark.parametrize("seeds", [range(1), slow(range(1, 6))])
def test_no_number_can_go_from_a_minimal_puzzle(own_genre, is_monotone, seeds):
    for seed in seeds:
        own_genre((rules := RandomRules(seed, is_monotone=is_monotone)).genre())
        puzzle = generate("random", 4, difficulty="minimal", code="a", engine="sat")
        assert rules.answers(puzzle) == {frozenset(puzzle.answer.shaded)}
        assert all(len(rules.answers(puzzle.without({cell}))) > 1 for cell in puzzle.numbers)


def test_an_export_lists_the_cuts_of_functions_apart_and_gives_the_verdict(own_genre, tmp_path):
    needed_cuts = set()
    for _, puzzle, answers in random_cases(own_genre, 20, "both"):
        cnf = cli("export", dumps(puzzle), "--to", "dimacs", "--engine", "sat").stdout
        sections = re.findall(r"(?:: |, )([^:,]+) (\d+)", re.search("^c clauses, in order(.*)", cnf, re.M)[1])
        clauses = iter(line for line in cnf.splitlines() if line[0] not in "cp")
        parts = {name: [next(clauses) for _ in range(int(count))] for name, count in sections}
        assert next(clauses, None) is None
        assert is_satisfiable(cnf) == (len(answers) > 1), puzzle
        trusted = parts.pop("cuts from functions (taken on trust)", [])
        for answer in answers:
            true = {
                str(cell + 1 if puzzle.board.cell(cell) in answer else -cell - 1) for cell in range(puzzle.board.size)
            }
            assert all(true.intersection(cut.split()) for cut in trusted)
        rest = [clause for part in parts.values() for clause in part]
        if len(answers) < 2 and is_satisfiable("\n".join([f"p cnf 999 {len(rest)}", *rest, ""])):
            needed_cuts.add(len(answers))
    assert needed_cuts == {0, 1}


def is_satisfiable(cnf):
    status = subprocess.run([program("cadical"), "-q"], input=cnf, text=True, capture_output=True).returncode
    return {10: True, 20: False}[status]


def drafts(puzzle, answers):
    """Yield the puzzle with its answers, and then with the marks of half an answer and the answers that keep them."""
    yield puzzle, answers
    for answer in sorted(map(sorted, answers))[-1:]:
        shade, dots = answer[::2], sorted(set(brute.cells_of(puzzle.width, puzzle.height)).difference(answer))[::3]
        marked = replace(puzzle.with_shading(map(puzzle.board.index, shade)), dots=dots)
        yield marked, {each for each in answers if each.issuperset(shade) and each.isdisjoint(dots)}


@either_kind
@pytest.mark.parametrize("count", [50, slow(400)])
def test_every_hint_holds_in_all_answers(own_genre, is_monotone, count):
    outcomes = set()
    for _, puzzle, printed in random_cases(own_genre, count, "both", is_monotone=is_monotone):
        for draft, answers in drafts(puzzle, printed):
            result = hint(draft, 0, engine="sat")
            assert all(step.shaded == (step.cell in answer) for step in result.steps for answer in answers), draft
            outcomes.update(result.outcome for step in result.steps if "would have" in step.reason)
    assert outcomes >= {"solved", "ambiguous"}


@pytest.mark.parametrize("is_subtle", [False, True])
@pytest.mark.parametrize(("engine", "count"), [("sat", 60), slow("sat", 500), slow("both", 80)])
def test_a_false_claim_gives_no_wrong_verdict_or_hint(own_genre, monkeypatch, is_subtle, engine, count):
    if is_subtle:
        plain = RandomRules.function
        monkeypatch.setattr(
            RandomRules, "function", lambda self, size, cell: spoiled(plain(self, size, cell), size, cell)
        )
    outcomes = Counter()
    for _, puzzle, printed in random_cases(own_genre, count, is_monotone=is_subtle, claims=True):
        assert verify(puzzle, engine=engine).verdict == VERDICTS[min(2, len(printed))], puzzle
        hints = [(partial(hint, limit=0), *each) for each in drafts(puzzle, printed)]
        for job, draft, answers in (grade, puzzle, printed), *hints:
            try:
                steps = job(draft, engine="sat").steps
            except InputError as error:
                assert re.search(r"functions\.py:\d+: monotone=True", str(error))
                outcomes["named"] += 1
            else:
                assert all(step.shaded == (step.cell in answer) for step in steps for answer in answers), draft
                outcomes["hinted"] += bool(steps)
    assert len(+outcomes) == 2


def spoiled(function, size, cell):
    """Return a function that is monotone but for two cells, so that a few trial shadings seldom show it."""
    return lambda shaded: function(shaded) ^ ((cell + 1) % size in shaded and (cell + 2) % size not in shaded)


@pytest.mark.parametrize("command", ["hint", "grade", "generate"])
def test_a_false_claim_is_named_with_its_line(rules_file, command):
    rules_file.write_text(OFF_BY_ONE.replace("seen(board, cell, shaded), {", "seen(board, cell, shaded) % 5 + 2, {"))
    argument = "off-by-one" if command == "generate" else "off-by-one\n3 . ?\n? ? ?\n? ? ?"
    result = cli(command, argument, "--rules", rules_file, *["--code", "a"] * (command == "generate"))
    assert result.exit_code == 2, result.output
    assert f"{rules_file}:19: monotone=True" in result.stderr, result.output


@pytest.mark.parametrize("command", ["verify", "hint", "generate"])
@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("count += 1", "count += 1 // 0", 10, "ZeroDivisionError"),
        ("count = 1", "count = len(list(shaded))", 5, "cannot be listed"),
        ("count = 1", "count = sum(1 for each in shaded)", 5, "cannot be listed"),
        ("count = 1", "count = 1 if shaded else 2", 5, "answers only `cell in shaded`"),
        ("count = 1", "count = shaded & {cell}", 5, "answers only `cell in shaded`"),
        ("count = 1", "raise SystemExit(0)", 5, "SystemExit"),
        ("if other in", "if board.size in", 8, "takes a cell"),
        ("if other in", "if -1 in", 8, "takes a cell"),
        ("if other in", "if board.cell(other) in", 8, "takes a cell"),
        ("\ndef seen", "@__import__('functools').cache\ndef seen", 19, "cached"),
        ("return count", "return", 19, "None, where a whole number"),
        ("return count", "return count / 1", 19, "where a whole number"),
        ("return count", "return count == 3", 19, "gives True or False"),
        ("return count", "return str(count)", 19, "where a whole number"),
        ("count = 1", "while cell in shaded or True: pass", 5, "may never end"),
        ("lambda shaded: seen(board, cell, shaded)", "3", 19, "takes a function"),
        ("lambda shaded:", "lambda:", 19, "TypeError"),
    ],
)
def test_a_mistake_in_a_function_is_given_with_its_line(rules_file, monkeypatch, command, old, new, line, words):
    monkeypatch.setattr("csp_puzzles.rules.declared.recording._MAX_QUESTIONS", 1000)
    rules_file.write_text(OFF_BY_ONE.replace(old, new))
    result = cli(command, "off-by-one" if command == "generate" else DRAFT, "--rules", rules_file, "--engine", "sat")
    assert result.exit_code == 2
    assert f"{rules_file}:{line}: " in result.stderr
    assert words in result.stderr


def test_a_cache_that_hides_what_was_read_is_reported(rules_file):
    cached = "MEMORY[cell] if cell in MEMORY else MEMORY.setdefault(cell, seen(board, cell, shaded)), {"
    source = OFF_BY_ONE.replace("seen(board, cell, shaded), {", cached)
    rules_file.write_text(source.replace("\n\ndef seen", "\nMEMORY = {}\ndef seen"))
    result = cli("verify", "off-by-one\n2 . .\n. . .\n. . .", "--rules", rules_file)
    assert result.exit_code == 2
    assert f"{rules_file}:19: this function gives two results" in result.stderr


def test_what_a_function_prints_is_no_part_of_the_results(rules_file):
    rules_file.write_text(OFF_BY_ONE.replace("count = 1", "count = print('counting') or 1"))
    result = cli("verify", DRAFT, "--rules", rules_file, "--format", "json")
    assert "counting" not in result.stdout
    assert "counting" in result.stderr


@pytest.mark.parametrize("command", ["verify", "check"])
def test_two_results_for_the_same_cells_are_reported(rules_file, command):
    source = OFF_BY_ONE.replace("\n\ndef seen", "\ncalls = iter(range(50, 10**9))\ndef seen")
    rules_file.write_text(source.replace("count = 1", "count = next(calls)"))
    result = cli(command, DRAFT.replace(". . .", ". # ."), "--rules", rules_file)
    assert result.exit_code == 2
    assert f"{rules_file}:19: this function gives two results" in result.stderr


@pytest.mark.parametrize("level", [2, slow(3), slow(4)])
def test_kuromasu_that_is_off_by_one_is_made_and_graded(rules_file, level):
    options = "--rules", rules_file, "--engine", "sat", "--format", "json"
    made = cli("generate", "off-by-one", "--size", "5x4", "--level", level, "--code", "a", *options)
    (record,) = records(made)
    numbers = {(r, c): each for r, row in enumerate(record["grid"]) for c, each in enumerate(row) if each}
    assert [
        ["".join(".#"[(r, c) in shaded] for c in range(5)) for r in range(4)]
        for shaded in brute.shadings(5, 4)
        if shaded.isdisjoint(numbers)
        and all(abs(brute.count("kuromasu", 5, 4, shaded, cell) - each) == 1 for cell, each in numbers.items())
    ] == [record["answer"]]
    assert records(cli("grade", made.stdout, *options))[0]["level"] == level


@pytest.mark.slow
def test_functions_work_on_several_processes(rules_file):
    options = "--rules", rules_file, "--engine", "sat", "--format", "json"
    job = "generate", "off-by-one", "--size", 5, "--level", 2, "--count", 4, "--code", "a", *options
    made = cli(*job, "--jobs", 2).stdout
    assert made == cli(*job, "--jobs", 1).stdout
    verified = records(cli("verify", "-", *options, "--jobs", 2, input=made))
    assert [each["verdict"] for each in verified] == ["unique"] * 4
    rules_file.write_text(OFF_BY_ONE.replace("count += 1", "count += 1 // 0"))
    result = cli(*job, "--jobs", 2)
    assert result.exit_code == 2
    assert f"{rules_file}:10: ZeroDivisionError" in result.stderr


@pytest.fixture
def judged_by(own_genre):
    """Return an empty board whose only rules are the given ones."""

    def board(side, rules):
        own_genre(Genre("plain", words="As given.", always=lambda *_: rules()))
        return Puzzle("plain", [[None] * side] * side)

    return board


def test_a_level_does_not_depend_on_when_a_function_reads_its_cells(judged_by):
    def lazy(shaded):
        return (24 not in shaded or not (0 in shaded and 4 in shaded)) if 20 in shaded else 22 not in shaded

    def eager(shaded):
        return lazy({cell for cell in (0, 4, 20, 22, 24) if cell in shaded})

    others = [Count(set(range(25)) - {0, 4, 20, 22, 24}, 0), Same(20, 24), Same(20, 22), Count([20, 24], [1, 2])]
    for function in lazy, eager:
        assert grade(judged_by(5, partial(list, [*others, Same(0, 4), Value(function, True)]))).level == 4


def test_a_function_that_uses_up_an_iterator_is_reported(judged_by):
    def rules():
        cells = iter([0, 2])
        return [Value(lambda shaded: sum(cell in shaded for cell in cells), 0)]

    with pytest.raises(InputError, match="two results"):
        verify(judged_by(3, rules))


def test_a_number_is_not_taken_for_a_truth_value(judged_by):
    with pytest.raises(InputError, match="gives 2, where True or False"):
        verify(judged_by(3, lambda: [Value(lambda shaded: 2 * (0 not in shaded), True)]))


def test_a_false_claim_is_seen_although_its_bounds_agree(judged_by):
    rules = [Value(lambda shaded: (0 in shaded) - (6 in shaded), 0, monotone=True), Count(range(1, 9), 0)]
    with pytest.raises(InputError, match="monotone=True is wrong"):
        grade(judged_by(3, lambda: rules))
