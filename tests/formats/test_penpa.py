"""Tests of reading and writing Penpa+ links."""

import base64
import json
import re
import zlib
from dataclasses import replace
from functools import partial

import pytest

from csp_puzzles import Genre, InputError, Puzzle, dumps, loads, verify
from csp_puzzles.core.puzzle import blank
from csp_puzzles.formats.record import from_record
from csp_puzzles.genres.catalogue import GENRES
from tests.support import EVERY_GENRE, KUROMASU, USOWAN, USOWAN_ANSWER, corpus, typed


def unpacked(link):
    values = dict(re.findall(r"[#&](\w)=([^&]*)", link))
    return {
        key: text if key == "m" else zlib.decompress(base64.b64decode(text), -15).decode()
        for key, text in values.items()
    }


def altered(puzzle, old, new, *, rules=True):
    text = unpacked(dumps(puzzle, "penpa"))["p"]
    if not rules:
        text = re.sub(",genre: [^,]*", ",", text, count=1)
    assert old in text
    packed = base64.b64encode(zlib.compress(text.replace(old, new).encode(), wbits=-15)).decode()
    return f"https://example.org/penpa-edit/?m=edit&p={packed}"


def test_every_link_reads_as_its_record_or_is_refused():
    for item in corpus("penpa"):
        if "refused" in item:
            with pytest.raises(InputError):
                list(loads(item["url"]))
            continue
        (puzzle,), expected = loads(item["url"], genre=item["record"]["genre"]), from_record(item["record"])
        assert (puzzle if "Penpa+" in item["source"] else puzzle.bare()) == expected


@pytest.mark.parametrize("place", range(6))
def test_marks_and_digits_are_read_as_penpa_shows_them(place):
    item = corpus("penpa-more")[place]
    (puzzle,), expected = loads(item["url"]), from_record(item["record"])
    assert puzzle == expected
    assert expected.extra.items() <= puzzle.extra.items()


@pytest.mark.parametrize(
    ("place", "words"),
    [(6, "variant rules"), (7, "invisible number at r1c1"), (8, "filled circle at r1c1"), (9, "cross on an edge")],
)
def test_a_valid_link_that_is_no_plain_puzzle_is_refused_for_its_cause(place, words):
    with pytest.raises(InputError, match=words):
        list(loads(corpus("penpa-more")[place]["url"], genre="heyawake"))


def test_links_of_the_declared_genres():
    for item in corpus("penpa-more")[10:]:
        expected = from_record(item["record"])
        (puzzle,) = loads(item["url"], genre=expected.genre)
        assert (puzzle if expected.answer else puzzle.unmarked()) == expected


@pytest.mark.parametrize(("turn", "grid"), [("90,1,1", ". 1→/2↓ ."), ("0,-1,1", ". 1↑/2← ."), ("0,1,-1", ". 2→/1↓ .")])
def test_arrows_turn_with_the_board(turn, grid):
    link = altered(typed("yajisan-kazusan/1↑ ./. 2→"), ",38,0,1,1,", f",38,{turn},")
    assert list(loads(link)) == [typed(f"yajisan-kazusan/{grid}")]


def test_a_solvers_wrong_mark_is_called_wrong():
    (puzzle,) = loads(corpus("penpa-more")[0]["url"])
    assert verify(puzzle, engine="sat").stored == "wrong"


def test_symbols_shade_and_dot_as_colours_do_and_the_rest_are_notes():
    symbols = '"16":[2,"square_LL",2],"23":[1,"ox_E",1],"24":[8,"ox_B",2],"25":[8,"ox_G",2]'
    layer = 'zS:{"24":1,"30":[5,6]},zN:{},"numberS":{},zY:{' + symbols + "}"
    (puzzle,) = loads(altered(replace(USOWAN, dots=[(2, 0)]), 'zS:{"30":2},zN:{},z1:{},zY:{}', layer))
    assert (puzzle.answer, puzzle.dots) == (USOWAN_ANSWER, ((1, 2),))


def test_we_write_what_penpa_wrote():
    compared = 0
    for item in corpus("penpa")[:24]:
        theirs, ours = unpacked(item["url"]), unpacked(dumps(next(loads(item["url"])), "penpa"))
        if theirs["m"] == ours["m"]:
            our_lines, their_lines = ours["p"].split("\n"), theirs["p"].split("\n")
            their_lines[0] = their_lines[0].rpartition(",")[0]  # the settings of a background picture
            heading = their_lines[0].split(",")
            heading[18] = our_lines[0].split(",")[18]  # we always give the rules
            their_lines[0] = ",".join(heading)
            their_lines[3] = re.sub(r'":\[(\d+),', r'":["\1",', their_lines[3])  # as if typed, not imported
            their_lines[17] = our_lines[17] if their_lines[17] == "[]" else their_lines[17]  # we always tag the genre
            their_lines[6] = "[]" if theirs["m"] == "edit" else their_lines[6]  # we hide no tool from a setter
            their_lines[7] = their_lines[7].replace('"sol_surface":false', '"sol_surface":true')
            for lines in our_lines, their_lines:
                lines[:] = [line.replace('zN:["1",6]', 'zN:["1",1]') for line in lines]  # our tool keeps the circle
                lines[3] = sorted(re.findall(r'"[\d,]+":(?:\[.*?\]|\d+)|z.', lines[3]))
            assert (our_lines, ours.get("a")) == (their_lines, theirs.get("a"))
            compared += 1
    assert compared == 12


def test_title_and_author_stay_text():
    extra = {"title": "<img src=x> null, zZ %2C", "author": "Zoë & co"}
    link = dumps(replace(USOWAN, answer=USOWAN_ANSWER, extra=extra), "penpa")
    assert next(loads(link)).extra == extra
    assert "<" not in unpacked(link)["p"]
    assert json.loads(unpacked(link)["a"])[0] == ["16", "24"]


@pytest.mark.parametrize(
    ("source", "written"),
    [
        ("https://example.org/p?id=4&section=2&amp;a=%2C", "https://example.org/p?id=4&section=2&amp;a=%2C"),
        ('https://example.org/a,b"><i>', "https://example.org/a%2Cb%22%3E%3Ci%3E"),
        ("javascript:alert(1)", ""),
        ("https://puzz.link/p?usoone/v:/3/3/00s0g10bg1a", ""),
    ],
)
def test_a_source_is_an_address(source, written):
    link = dumps(replace(USOWAN, extra={"source": source}), "penpa")
    assert unpacked(link)["p"].split(",")[17] == next(loads(link)).extra.get("source", "") == written


def test_the_genre_comes_from_a_tag_a_plain_title_or_the_user():
    untagged = partial(altered, old='["kurodoko"]', new="[]", rules=False)
    assert list(loads(untagged(replace(KUROMASU, extra={"title": "Kurodoko"})))) == [KUROMASU]
    variant = untagged(replace(KUROMASU, extra={"title": "Liar Kurodoko"}))
    assert list(loads(variant, genre="kuromasu")) == [KUROMASU]
    with pytest.raises(InputError, match="variant"):
        list(loads(variant))


@pytest.mark.parametrize("genre", ["context", "smullyan", "tight-kuromasu"])
def test_the_rules_keep_a_genre_whose_tag_penpa_drops(own_genre, genre):
    own_genre(Genre("tight-kuromasu", base="kuromasu", words="No 2x2 block is unshaded."))
    puzzle = Puzzle(genre, KUROMASU.grid, extra={"title": "Kuromasu"})
    lines = unpacked(dumps(puzzle, "penpa"))["p"].split("\n")
    link = altered(puzzle, lines[17], "[]")
    assert list(loads(link, genre="kuromasu")) == [puzzle]
    assert lines[0].split(",")[18].startswith(f"genre: {genre}%2DShade some cells.")
    with pytest.raises(InputError, match="'unheard-of' is not supported"):
        list(loads(altered(puzzle, f"genre: {genre}%", "genre: unheard-of%"), genre="kuromasu"))


def test_a_link_to_edit_hides_no_tool():
    assert unpacked(dumps(USOWAN, "penpa"))["p"].split("\n")[6] == "[]"


@pytest.mark.parametrize(("slot", "arrow"), list(enumerate("→↓←↑←↑→↓")))
def test_an_arrow_may_be_a_symbol_along_the_edge(slot, arrow):
    symbol = json.dumps([[int(place == slot) for place in range(8)], "arrow_fouredge_G", 1])
    link = altered(typed("yajisan-kazusan/1 ./. ."), "zY:{}", f'zY:{{"14":{symbol},"15":{symbol}}}')
    assert next(loads(link)).grid[0] == (f"1{arrow}", f"?{arrow}")


def test_a_number_in_a_custom_colour_is_refused():
    puzzle = typed("kuromasu/2 ./. .")
    lines = unpacked(dumps(puzzle, "penpa"))["p"].split("\n")

    def coloured(point, switch="1"):
        colours = json.dumps({"number": {point: "rgba(255, 255, 255, 1)"}})
        return altered(puzzle, "\n".join(lines), "\n".join([*lines[:13], switch, colours, *lines[15:]]))

    assert list(loads(coloured("15"))) == [puzzle]
    assert list(loads(coloured("14", switch="0"))) == [puzzle]
    with pytest.raises(InputError, match="custom colour at r1c1"):
        list(loads(coloured("14")))


def test_a_turned_grid_is_read_as_it_is_shown():
    (puzzle,) = loads(altered(KUROMASU, ",38,0,1,1,", ",38,90,1,1,"))
    assert puzzle.grid[0] == (None, None, 6, 4)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("square", "hex", "'hex'"),
        ("[16,1,1,", "[17,1,", "missing"),
        ("zY:{}", 'zY:{"16":[1,"circle_L",1]}', "'symbol'"),
        ("zY:{}", 'zY:{"17":[[1,1,0,0,0,0,0,0],"arrow_fouredge_B",1]}', "'symbol'"),
        ('["1",1,"1"]', '["A",1,"1"]', "'A'"),
        ('["1",1,"1"]', '[1,1,"4"]', "'1' at r1c2 as a note"),
        ('["1",1,"1"]', '["?",4,"1"]', "invisible number at r1c2"),
        ('["1",1,"1"]', '[1,11,"1"]', "filled circle at r1c2"),
        ('"17":["1",1,"1"]', '"17E":[1,1,"1"]', "outside"),
        ('":2', '":3', "thick"),
        ('["usoone"]', '["lits"]', "'lits'"),
        ('["usoone"]', '["hitori"]', "has no rooms"),
        ("square,3,3", "square,3000,3", "limit of 100"),
        ("\n[0,0,0,0]", "\n" + " " * 20_000_000, "16 MB"),
        ("zN:{", "zN:[", "damaged"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_not_understood_is_refused_by_name(old, new, words):
    with pytest.raises(InputError, match=words):
        list(loads(altered(USOWAN, old, new, rules=False)))


def test_the_answer_check_compares_the_shading_alone():
    switches = json.loads(unpacked(dumps(replace(USOWAN, answer=USOWAN_ANSWER), "penpa"))["p"].split("\n")[7])
    assert [name for name, is_on in switches.items() if is_on] == ["sol_surface"]


@pytest.mark.parametrize("genre", EVERY_GENRE)
def test_every_link_shows_its_genre_and_rules(genre):
    puzzle = blank(genre, 2, 2, [0] * 4 if GENRES[genre].has_rooms else None)
    rules = unpacked(dumps(puzzle, "penpa"))["p"].split(",")[18].replace("zZ", "z").replace("%2C", ",")
    assert rules.split("%2D") == [f"genre: {genre}", GENRES[genre].all_words]


@pytest.mark.parametrize(
    ("tags", "words"),
    [('["oasis"]', "tag names oasis"), ('["kurodoko","hitori"]', "tag names hitori"), ('["lits"]', "tagged 'lits'")],
)
def test_rules_that_are_left_over_from_another_puzzle_are_refused(tags, words):
    with pytest.raises(InputError, match=words):
        list(loads(altered(KUROMASU, '["kurodoko"]', tags), genre="kuromasu"))


def test_with_no_tag_the_source_shows_rules_that_are_left_over(own_genre):
    own_genre(Genre("mine", base="oasis", words=""))
    oasis = replace(KUROMASU, genre="oasis", extra={"source": "https://puzz.link/p?oasis/5/4/4j65l34j7"})
    assert list(loads(altered(oasis, '["oasis"]', "[]"))) == [oasis]
    assert next(loads(altered(replace(oasis, genre="mine"), '["genre: mine"]', "[]"))).genre == "mine"
    with pytest.raises(InputError, match="source names oasis"):
        list(loads(altered(replace(oasis, genre="context"), '["context"]', "[]")))


@pytest.mark.parametrize(("clue", "entry"), [("6", '"6",1,"1"'), ("1↑", '"1_0",1,"2"')])
def test_a_turned_number_or_arrow_is_refused(clue, entry):
    puzzle = typed(f"yajisan-kazusan/{clue} ./. .")
    assert list(loads(altered(puzzle, entry, f'{entry},"R"'))) == [puzzle]
    for turn in "L", "U", "DR":
        with pytest.raises(InputError, match=r"turned \w+ at r1c1"):
            list(loads(altered(puzzle, entry, f'{entry},"{turn}"')))


@pytest.mark.parametrize("genre", ["oasis", "kuromasu"])
def test_a_white_circle_may_be_a_symbol(genre):
    def link(style, look):
        circles = f'zY:{{"14":[{look},"circle_L",1],"15":[1,"circle_M",2]}}'
        return altered(typed(f"{genre}/1 ./. ."), '6,"1"]},z1:{},zY:{}', f'{style},"1"]}},z1:{{}},{circles}')

    assert list(loads(link(style=1, look=1))) == [typed(f"{genre}/1 ?/. .")]
    with pytest.raises(InputError, match="'symbol'"):
        list(loads(link(style=1, look=2)))
    with pytest.raises(InputError, match="invisible"):
        list(loads(link(style=4, look=1)))
