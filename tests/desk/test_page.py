"""The desk, driven in Chromium. Each test starts on a board of its own."""

import json
import re
from dataclasses import replace

import pytest

from csp_puzzles import dumps, grade, load, loads
from csp_puzzles.core.puzzle import blank
from tests import brute
from tests.desk.browser_helpers import DOWN, LEFT, RIGHT, UP, begin, paste, saved, says, shows, stroke, until
from tests.desk.desk_process import RULES, Desk, wait_for_file
from tests.formats.test_loose_borders import PLAIN, WALLED
from tests.render.tabs import DESK, ZOOMED, click, in_view, marked, middle, press, read
from tests.support import AMBIGUOUS, HEYAWAKE, IMPOSSIBLE, KUROMASU, USOWAN, assert_gone, typed


def test_a_heyawake_with_loose_borders_gets_a_verdict_and_has_them_pointed_out(page, desk):
    begin(page, desk, PLAIN)
    press(page, DOWN, "d")
    says(page, "#details", "The dashed border between r2c1 and r2c2 ends inside a room")
    press(page, RIGHT, RIGHT, "w")
    says(page, "#verdict", "Unique · level")
    says(page, "#details", "2 dashed borders, the first between r1c3 and r2c3, end inside a room")
    assert (marked(page, "loose-above"), marked(page, "loose-left")) == ([6], [5])
    assert saved(page, desk).puzzle == WALLED


def test_a_puzzle_with_rooms_by_keyboard_alone(page, desk):
    begin(page, desk, typed(". . ./. . ./. . .//a a a/a a a/a a a"))
    press(page, f"Shift+{DOWN}")
    says(page, "#verdict", "Not a puzzle yet")
    assert marked(page, "loose-above") == [3]
    press(
        page,
        RIGHT,
        "1",
        "s",
        RIGHT,
        "0",
        DOWN,
        f"Shift+{UP}",
        "5",
        " ",
        DOWN,
        "0",
        LEFT,
        "1",
        LEFT,
        UP,
        "1",
        RIGHT,
        "x",
    )
    says(page, "#verdict", "Unique · level")
    assert saved(page, desk).puzzle == USOWAN.with_shading([4])
    assert marked(page, "found-shaded") == [0, 4]


def test_rooms_and_numbers_by_mouse_with_symmetry(page, desk):
    begin(page, desk, typed("heyawake/. . . ./. . . ./. . . .//a a a a/a a a a/a a a a"), "half")
    stroke(page, (1.1, -0.1), (0.9, 3.05))
    stroke(page, (0.5, 1.02))
    for _ in range(4):  # one selects it
        stroke(page, (2.5, 1.5))
    assert saved(page, desk).puzzle == typed("heyawake/. 1 . ./. . . ./. . . .//a b b c/d b b c/d b b e")
    press(page, *["Control+z"] * 4)
    until(page, "document.querySelectorAll('.border-above').length === 4")
    stroke(page, (3, 0), (3, 3))
    assert saved(page, desk).is_empty
    press(page, "u")
    assert len(saved(page, desk).borders) == 6


def test_arrows_two_digits_and_marks(page, desk):
    begin(page, desk, typed("yajisan-kazusan/. . ./. . ./. . ."))
    press(page, "1", f"Shift+{DOWN}", RIGHT, "-")
    stroke(page, (2.5, 1.5), (0.5, 1.5))
    press(page, "2", "m")
    stroke(page, (0.5, 2.5), (2.5, 2.5))
    page.mouse.click(*middle(page, 3), button="right")
    draft = saved(page, desk)
    assert (draft.clues, draft.shaded, draft.dotted) == ({0: "1↓", 1: "?", 5: "2←"}, {6, 8}, {3})
    until(page, "document.querySelector('[data-cell=\"5\"]').dataset.arrow === 'left'")
    begin(page, desk, blank("kuromasu", 12, 1))
    press(page, "1", "2", RIGHT, LEFT, RIGHT, "3")
    assert saved(page, desk).clues == {0: 12, 1: 3}


def test_open_cells_a_second_answer_and_an_option_that_mends_it(page, desk):
    begin(page, desk, AMBIGUOUS)
    answers = [set(map(AMBIGUOUS.board.index, answer)) for answer in brute.answers(AMBIGUOUS)]
    says(page, "#verdict", "open")
    assert set(marked(page, "open")) == set.union(*answers) - set.intersection(*answers)
    flipped = [press(page, "f") or set(marked(page, "found-shaded")) for _ in range(2)]
    assert flipped[0] != flipped[1]
    assert all(each in answers for each in flipped)
    press(page, DOWN, RIGHT, RIGHT)
    says(page, "#options [value='']", "unique, level")
    click(page, "#options [value='']")
    says(page, "#verdict", "Unique")
    assert saved(page, desk).puzzle == USOWAN
    begin(page, desk, IMPOSSIBLE)
    says(page, "#details", "cannot be met")
    assert (read(page, "#verdict"), marked(page, "found-shaded")) == ("No answer", [])
    assert marked(page, "broken")


def test_the_path_is_a_tint_and_can_be_stepped_through(page, desk):
    begin(page, desk, KUROMASU)
    steps = grade(KUROMASU, engine="sat").steps
    says(page, "#details", "could go")
    assert marked(page, "tinted") == sorted(KUROMASU.board.index(step.cell) for step in steps)
    assert marked(page, "spare")
    press(page, "n")
    assert steps[0].reason.partition(";")[0] in read(page, "#reason")
    assert KUROMASU.board.index(steps[0].cell) in marked(page, "hinted")
    press(page, RIGHT, "?")
    until(page, "!document.querySelector('.hinted')")


def test_a_proposal_replaces_the_board_only_once_it_is_taken(page, desk):
    begin(page, desk, draft := KUROMASU.with_clues(dict.fromkeys(KUROMASU.clues, "?")))
    press(page, "g", "Enter")
    says(page, "#made", "changes 6 cells")
    assert saved(page, desk).puzzle == draft
    press(page, "Control+z")
    says(page, "#verdict", "Several")
    press(page, "Enter")
    says(page, "#made", "changes 6 cells")
    press(page, "Enter")
    assert len(brute.answers(saved(page, desk).puzzle)) == 1
    press(page, "Control+z")
    assert saved(page, desk).puzzle == draft


@pytest.mark.slow
def test_a_proposal_that_is_pasted_over_is_kept_as_well_as_its_draft(page, desk):
    begin(page, desk, draft := KUROMASU.with_clues(dict.fromkeys(KUROMASU.clues, "?")))
    click(page, "#fill")
    says(page, "#made", "changes 6 cells")
    proposed, before = desk.events()["board"]["grid"]["clues"], set(desk.folder.glob("**/drafts/*"))
    paste(page, dumps(USOWAN))
    says(page, "#notice", "A copy of the board as it was and the proposal is kept")
    kept = {next(load(path)) for path in set(desk.folder.glob("**/drafts/*")) - before}
    press(page, "u")
    assert saved(page, desk).puzzle == draft
    assert kept == {draft, undone := saved(page, desk).shown.puzzle}
    assert [clue for row in undone.grid for clue in row] == proposed
    until(page, "!document.querySelector('#notice').textContent")


def test_a_hard_board_shows_no_old_verdict_holds_up_nothing_and_is_dropped(page, desk):
    begin(page, desk, KUROMASU)
    paste(page, "genre: beside\n. 2 .\n. . .")
    says(page, "#verdict", "Unique")
    page.evaluate("""() => {
      window.besideSeven = new Set();
      const has = (selector) => document.querySelector(selector);
      const note = () => has('[data-cell="1"]').textContent === "7" && besideSeven.add(
        has("#verdict").textContent + Boolean(has(".found-shaded, .tinted, .open, #options .unique")));
      window.watcher = new MutationObserver(note);
      watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
    }""")
    press(page, RIGHT, "7")
    stuck = wait_for_file(desk.folder, "stuck-*")
    shows(page, ". 7 . . . .")
    press(page, DOWN, ".")
    until(page, "document.querySelector('.unshaded')")
    assert json.loads(desk.file.read_text())["dots"] == [[1, 1]]
    assert page.evaluate("watcher.disconnect() ?? [...besideSeven]") == ["Working…false"]
    press(page, UP, "8")
    says(page, "#details", "no eights")
    assert read(page, "#verdict") == "No verdict"
    assert_gone(int(stuck.name.partition("-")[2]))


def test_what_is_pasted_over_or_cut_off_is_kept_and_titles_stay_text(page, desk):
    def latest_draft():
        return next(load(max(desk.folder.glob("**/drafts/*"), key=lambda path: path.stat().st_mtime_ns)))

    begin(page, desk, USOWAN)
    paste(page, "nothing")
    says(page, "#notice", "No puzzle was found")
    paste(page, dumps(replace(HEYAWAKE, extra={"title": (title := "<img src=x onerror=alert(1)>"), "mine": [1]})))
    says(page, "#heading", title)
    assert latest_draft() == USOWAN
    press(page, "b", "k", "Tab", "2", "Enter")
    says(page, "#heading", "Kurochute 2×3")
    assert (latest_draft(), saved(page, desk).extra) == (HEYAWAKE, {"title": title, "mine": [1]})
    until(page, "!document.querySelector('dialog[open]')")
    press(page, "o")
    says(page, "#drafts button", f"Heyawake 3×3, {title}")
    click(page, "#drafts button")
    assert saved(page, desk).puzzle == HEYAWAKE


@pytest.mark.slow
def test_shrinking_the_board_from_under_the_cursor_is_no_error(page, desk):
    begin(page, desk, KUROMASU)
    press(page, *[RIGHT] * 4, "b", "Tab", "2", "Enter")
    says(page, "#cell-name", "r1c2")
    until(page, "!document.querySelector('dialog[open]') && document.querySelector('#options [aria-current=true]')")
    assert desk.do("select", cell=[0, 4], tab="late") == (200, "")
    assert read(page, "#notice", "it.className") == ""


@pytest.mark.slow
def test_a_repeat_and_a_repair_say_what_they_are(page, desk):
    begin(page, desk, KUROMASU.edited({0: "?"}))
    click(page, "#fill")
    says(page, "#made", "changes 1 cell")
    click(page, "#again")
    says(page, "#made", "is a repeat")
    begin(page, desk, AMBIGUOUS, "half")
    page.select_option("#level", "3")
    click(page, "#repair")
    says(page, "#made", "Repair ignores Level and Symmetry.")
    page.select_option("#level", "")


@pytest.mark.slow
def test_at_twice_the_size_a_step_is_seen_with_its_cells_and_so_is_a_refusal(page, desk):
    page.set_viewport_size(dict(zip(("width", "height"), ZOOMED)))
    try:
        begin(page, desk, KUROMASU)
        says(page, "#reason", "Level 1: Each step follows")
        press(page, "n")
        assert all(in_view(page, each) for each in ("#reason p", "#step-key", *marked(page, "hinted")))
        click(page, "#apart", "#fill", "#apart")
        says(page, "#made", "cannot be met")
        paste(page, "nothing")
        until(page, "document.querySelector('#notice.trouble')")
        assert all(in_view(page, each) for each in ("#notice", "#made", 0, 19))
    finally:
        page.set_viewport_size(dict(zip(("width", "height"), DESK)))


def test_a_link_is_copied_and_a_picture_downloaded(page, desk):
    begin(page, desk, USOWAN)
    click(page, "[data-opens=export]", "[value=url]")
    says(page, "#exported", "Copied")
    assert list(loads(page.evaluate("navigator.clipboard.readText()"))) == [USOWAN]
    click(page, "[value=tatham]")
    says(page, "#export .trouble", "Usowan")
    with page.expect_download() as download:
        click(page, "[value=svg]")
    assert download.value.path().read_text().startswith("<svg")
    press(page, "Escape")


def test_two_tabs_draw_on_one_board_and_a_reload_keeps_undo(context, page, desk):
    begin(page, desk, blank("kuromasu", 3, 1))
    (other := context.new_page()).goto(desk.address)
    shows(other, ". . .")
    press(page, "2")
    press(other, RIGHT, RIGHT, "3")
    shows(other, "2 . 3")
    for each, number in (page, "2"), (other, "3"):
        says(each, "#options [aria-current=true] b", number)
        until(each, "!document.querySelector('#options').textContent.includes('…')")
    other.close()
    page.reload()
    shows(page, "2 . 3")
    press(page, "u", "u")
    shows(page, ". . .")


def test_the_page_says_when_it_cannot_save_and_saves_once_it_can(page, desk):
    begin(page, desk, blank("kuromasu", 3, 1))
    away = desk.file.parent.rename(desk.folder / "away")
    press(page, "2")
    says(page, "#alarm", "Not saved")
    shows(page, "2 . .")
    away.rename(desk.file.parent)
    until(page, "document.querySelector('#alarm').hidden")
    assert saved(page, desk).clues == {0: 2}


@pytest.mark.slow
def test_a_killed_desk_leaves_no_worker_and_its_draft_is_offered_again(context, page, tmp_path):
    options = "--no-open", "--engine", "sat", "--timeout", "0"
    first, second, other = Desk(tmp_path, dumps(HEYAWAKE), *options), None, context.new_page()
    try:
        other.goto(first.address)
        says(other, "#verdict", "Undecided")
        press(other, "s")
        says(other, "#verdict", "Not a puzzle yet")
        children = first.children
        first.process.kill()
        says(other, "#alarm", "The desk has stopped")
        for child in children:
            assert_gone(child)
        other.goto((second := Desk(tmp_path, *options)).address)
        other.click("#resume")
        shows(other, "2 . . 0 . . . . .")
        assert (marked(other, "loose-above"), marked(other, "broken")) == ([4, 5], [0, 3])
        press(other, "s")
        says(other, "#verdict", "Undecided")
        assert [next(load(path)) for path in tmp_path.glob("**/drafts/*")] == [HEYAWAKE]
    finally:
        other.close()
        for each in filter(None, [first, second]):
            each.stop()


@pytest.mark.slow
def test_the_alarm_stays_once_the_output_is_given_up_and_a_restart_keeps_the_symmetry(context, page, tmp_path):
    options = "--no-open", "--engine", "sat"
    first, second = Desk(tmp_path, "-o", output := tmp_path / "a.json", *options), None
    other = context.new_page()
    try:
        other.goto(first.address)
        says(other, "#saved", "Saved in")
        output.write_text(dumps(HEYAWAKE))
        paste(other, dumps(KUROMASU))
        says(other, "#heading", "5×4")
        other.select_option("#symmetry", "half")
        until(other, "document.querySelector('#symmetry').dataset.sent === 'half'")
        assert f"Another program changed {output}" in read(other, "#alarm")
        assert f"{output} does not hold the latest changes" in first.stop()[1]
        (draft,) = tmp_path.glob("**/drafts/*")
        other.goto((second := Desk(tmp_path, "-o", draft, *options)).address)
        until(other, "document.querySelector('#symmetry').value === 'half'")
    finally:
        other.close()
        for each in filter(None, [first, second]):
            each.stop()


def test_shaded_numbers_and_circles_are_drawn_and_judged(page, desk):
    begin(page, desk, blank("aquapelago", 5, 5))
    press(page, DOWN, ".", "2", ".", DOWN, DOWN, DOWN, RIGHT, RIGHT, "2")
    says(page, "#verdict", "Unique · level")
    assert (marked(page), saved(page, desk).dotted, marked(page, "broken")) == ([5, 22], set(), [])
    press(page, "Backspace")
    says(page, "#verdict", "Several")
    assert marked(page) == [5]
    begin(page, desk, next(loads("oasis\n? .\n. 1")))
    assert (marked(page, "circled"), marked(page, "empty-circle"), marked(page)) == ([0, 3], [0], [])
    begin(page, desk, next(loads("oasis\n1 2\n. 1")))
    says(page, "#details", "could go and leave an empty circle")


def test_a_mistake_in_a_function_is_told_with_its_line(page, desk):
    begin(page, desk, KUROMASU)
    assert desk.do("new", genre="beside", width=2, height=2)[0] == 200
    assert desk.do("clue", cell=[1, 1], clue=9)[0] == 200
    says(page, "#details", "ZeroDivisionError")
    assert "rules.py:12" in read(page, "#details")


@pytest.mark.slow
def test_suspects_are_named_first_and_ringed_and_a_long_conflict_is_shown_whole(page, desk):
    begin(page, desk, wrong := KUROMASU.edited({0: 8}))
    suspects = [cell for cell in wrong.clues if brute.answers(wrong.without({cell}))]
    says(page, "#details", "Check the")
    assert suspects
    assert marked(page, "suspect") == suspects
    assert read(page, "#details").startswith("Check the")
    assert read(page, ".suspect .number", "getComputedStyle(it, '::after').borderTopColor") == "rgb(224, 20, 20)"
    assert read(page, "#details", "(it.textContent = it.textContent.repeat(3), it.scrollHeight <= it.clientHeight)")


@pytest.mark.slow
def test_a_reload_keeps_the_cursor_and_the_settings_of_a_proposal(page, desk):
    begin(page, desk, KUROMASU.edited({0: "?"}))
    press(page, DOWN, RIGHT)
    page.fill("#numbers", "2-8")
    page.select_option("#level", level := "2")
    click(page, "#repair")
    until(page, "!document.querySelector('#take').hidden")
    page.reload()
    says(page, "#cell-name", "r2c2")
    assert (page.input_value("#level"), page.input_value("#numbers")) == (level, "2-8")
    page.fill("#numbers", "")
    page.select_option("#level", "")


@pytest.mark.slow
def test_space_presses_take_when_that_has_the_focus(page, desk):
    begin(page, desk, KUROMASU.edited({0: "?"}))
    page.click("#fill")
    until(page, "document.querySelector('#made').textContent.endsWith('.')")
    assert page.evaluate("document.activeElement.id") == "take"
    press(page, " ")
    draft = saved(page, desk)
    assert (draft.clues.keys(), draft.puzzle.hidden) == (KUROMASU.clues.keys(), set())


@pytest.mark.slow
def test_the_answer_must_be_asked_for_anew(page, desk):
    for puzzle in KUROMASU, USOWAN:
        begin(page, desk, puzzle)
        says(page, "#verdict", "Unique")
        click(page, "[data-opens=export]")
        assert page.input_value("[name=shows]") == "puzzle"
        page.select_option("[name=shows]", "answer")
        press(page, "Escape")


@pytest.mark.slow
def test_what_a_genre_makes_of_a_question_mark_and_a_symmetry_is_said(page, desk):
    begin(page, desk, blank("oasis", 3, 3))
    says(page, "#how", "A ? is an empty circle")
    begin(page, desk, blank("hitori", 3, 3), "half")
    assert not page.is_visible("#symmetry")
    assert saved(page, desk).symmetry == "none"
    begin(page, desk, typed("usowan/. . . ./. . . ./. . . ./. . . .//a a b b/a a b b/c c d d/c c d d"), "half")
    click(page, "#fill")
    says(page, "#made", "not for the numbers")


@pytest.mark.slow
def test_a_number_that_fails_spoils_no_other_and_an_edited_rules_file_is_told_of(context, page, tmp_path):
    (rules := tmp_path / "my rules.py").write_text(text := RULES.replace("range(4)", "[0, 8, 10]"))
    options = "--no-open", "--engine", "sat", "--genre", "beside", "--size", "2", "--rules", rules
    own, other = Desk(tmp_path, "-o", tmp_path / "a.json", *options), context.new_page()
    command = f"csp-puzzles edit -o {tmp_path / 'a.json'} --rules '{rules}'"
    try:
        other.goto(own.address)
        says(other, "#options [value='10']", "no answer")
        assert read(other, "#options [value='8'] small") == "fails"
        assert "no eights" in read(other, "#cell-trouble")
        rules.write_text(f"{text}\n# edited")
        says(other, "#alarm", "still follow the rules as they were")
        assert command in read(other, "#alarm")
        rules.write_text(text)
        until(other, "document.querySelector('#alarm').hidden")
    finally:
        other.close()
        said = own.stop()[1]
    assert said.endswith(f"to go on: {command}\n")


@pytest.mark.slow
def test_a_rooms_number_is_ringed_where_it_is_shown_and_stays_put_while_its_room_is_closed(page, desk):
    begin(page, desk, blank("heyawake", 3, 3, [0] * 9))
    press(page, DOWN, DOWN, RIGHT, RIGHT, "9")
    shows(page, "9 . . . . . . . .")
    press(page, UP, UP, LEFT, LEFT, "d")
    shows(page, ". . . . . . . . 9")
    says(page, "#details", "Check the")
    assert marked(page, "suspect") == [8]
    assert set(re.findall(r"the 9 at (\w+)", read(page, "#details"))) == {"r3c3"}
    says(page, "#cell-trouble", "this room's second")
    press(page, "1", "s")
    shows(page, "1 9 . . . . . . .")
    assert saved(page, desk).clues == {0: 1, 8: 9}


@pytest.mark.slow
def test_a_step_names_a_rooms_number_where_it_is_shown(page, desk):
    begin(page, desk, blank("heyawake", 2, 2, [0] * 4))
    press(page, DOWN, RIGHT, "0", "w")
    shows(page, ". . . 0")
    says(page, "#verdict", "Unique · level")
    press(page, "n")
    assert "the 0 at r2c2" in read(page, "#reason")


@pytest.mark.slow
def test_the_export_box_holds_only_what_its_label_says(page, desk):
    begin(page, desk, KUROMASU)
    says(page, "#verdict", "Unique")
    click(page, "[data-opens=export]")
    says(page, "#export", "source always holds the answer")
    for change in lambda: page.select_option("[name=shows]", "puzzle"), lambda: desk.do("clear", cell=[0, 0]):
        page.select_option("[name=shows]", "answer")
        click(page, "[value=penpa]")
        says(page, "#exported", "Copied")
        change()
        until(page, "document.querySelector('[name=shows]').value === 'puzzle'")
        assert (page.input_value("#export textarea"), read(page, "#exported")) == ("", "")
    press(page, "Escape")


@pytest.mark.slow
def test_a_pasted_solution_does_not_go_out_with_the_marks(page, desk):
    begin(page, desk, KUROMASU)
    paste(page, json.dumps(AMBIGUOUS.to_dict() | {"solution": ["#..", "...", "..."]}))
    says(page, "#verdict", "Several")
    click(page, "#unmark", "[data-opens=export]")
    page.select_option("[name=shows]", "marks")
    click(page, "[value=json]")
    says(page, "#exported", "Copied")
    assert json.loads(page.input_value("#export textarea")) == AMBIGUOUS.to_dict()
    press(page, "Escape")


@pytest.mark.slow
def test_open_lists_each_board_once_with_its_picture(page, desk):
    begin(page, desk, KUROMASU)
    for puzzle in [USOWAN, AMBIGUOUS] * 3:
        assert desk.do("paste", text=dumps(replace(puzzle, extra={"title": "Again"})))[0] == 200
    press(page, "o")
    says(page, "#drafts", "Again")
    pictures = page.locator("#drafts button:has-text('Again') canvas").evaluate_all(
        "all => all.map(it => it.toDataURL())"
    )
    assert (len(pictures), len(set(pictures))) == (2, 2)
    press(page, "Escape")


@pytest.mark.slow
@pytest.mark.parametrize(("arguments", "arrows"), [("board, cell", False), ("board, cell, number", True)])
def test_a_function_with_too_few_arguments_is_told_of_under_the_list(context, page, tmp_path, arguments, arrows):
    genre = f"Genre('few', words='None.', numbers=range(9), arrows={arrows}, clue=lambda {arguments}: [])"
    (rules := tmp_path / "rules.py").write_text(f"from csp_puzzles import Genre\nGENRE = {genre}")
    own = Desk(tmp_path, "--no-open", "--engine", "sat", "--genre", "few", "--size", "3", "--rules", rules)
    other = context.new_page()
    try:
        other.goto(own.address)
        says(other, "#cell-trouble", "positional arguments")
        assert "rules.py:2" in read(other, "#cell-trouble")
    finally:
        other.close()
        own.stop()
