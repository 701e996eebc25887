"""The codec of each built-in genre. No other program knows a user's own genre, so that has none."""

from csp_puzzles.core.errors import InputError
from csp_puzzles.formats.codecs import pzpr, tatham
from csp_puzzles.formats.codecs.codec import Codec
from csp_puzzles.genres.catalogue import genre_named
from csp_puzzles.genres.genre import Genre

_CODECS = {
    "kuromasu": Codec(
        "kurodoko",
        pzpr.HEX_CELLS,
        penpa_circles=True,
        penpa_tool="blpo",
        penpa_starts_with_tool=True,
        tatham=tatham.RANGE,
        zero_is_empty=True,
        puzzlekit_writes_zeros=True,
    ),
    "usowan": Codec("usoone", pzpr.BORDERS_AND_SMALL_NUMBERS, pzpr_shaded="1", penpa_tool="lineox"),
    "heyawake": Codec("heyawake", pzpr.HEX_ROOMS, pzpr_lists_borders=True),
    "hitori": Codec("hitori", pzpr.BASE_36_CELLS, tatham=tatham.SINGLES),
    "yajisan-kazusan": Codec("yajikazu", pzpr.ARROW_CELLS, penpa_tag="yajikazu (yajisan-kazusan)"),
    "kurochute": Codec("kurochute", pzpr.HEX_CELLS, pzpr_shaded="1", zero_is_empty=True),
    "ayeheya": Codec("ayeheya", pzpr.HEX_ROOMS, pzpr_lists_borders=True, penpa_tag="ayeheya (ekawayeh)"),
    "context": Codec("context", pzpr.HEX_CELLS),
    "smullyan": Codec("smullyan", pzpr.HEX_CELLS),
    "aquapelago": Codec("aquapelago", pzpr.HEX_CELLS, pzpr_has_one_grid=True, zero_is_empty=True),
    "akichiwake": Codec("akichi", pzpr.HEX_ROOMS, pzpr_lists_borders=True, pzpr_variant_flag="x"),
    "one-room-one-door": Codec("oneroom", pzpr.HEX_ROOMS, pzpr_lists_borders=True, penpa_tag="one room one door"),
    "oasis": Codec("oasis", pzpr.HEX_CELLS, pzpr_shaded="1", zero_is_empty=True),
}


def codec_of(genre: Genre) -> Codec | None:
    return _CODECS[genre.name] if genre.is_built_in else None


def genre_on_pzpr(name: str) -> tuple[Genre, Codec]:
    """Return the genre that a link or a pzprv3 file names, with its codec. It is never a user's own."""
    genre = genre_named(name)
    if codec := codec_of(genre):
        return genre, codec
    raise InputError(f"puzz.link's formats cannot hold {genre.a_title}, which is your own genre: use json or text")


def required_codec(genre: Genre, holder: str) -> Codec:
    """Return the genre's codec, or refuse to put it into `holder`, such as "a link"."""
    if (codec := codec_of(genre)) is None:
        raise InputError(f"{holder} cannot hold {genre.a_title}, which other programs do not know: use json or text")
    return codec
