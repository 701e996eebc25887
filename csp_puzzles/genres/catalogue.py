"""The genres by name. The built-in ones come first, and `own_genres` adds those of users."""

from collections.abc import Mapping
from importlib import import_module
from typing import cast

from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.registry import REGISTERED, add_genre, genre_name
from csp_puzzles.genres.genre import Genre

_FILES = (
    "kuromasu usowan heyawake hitori yajisan_kazusan kurochute ayeheya context smullyan "
    "aquapelago akichiwake one_room_one_door oasis"
)
_JAPANESE_NAMES = {
    "kuromasu": ("黒どこ", "黒マスはどこだ", "黒どこ(黒マスはどこだ)"),
    "usowan": ("ウソワン",),
    "heyawake": ("へやわけ",),
    "hitori": ("ひとりにしてくれ",),
    "yajisan-kazusan": ("やじさんかずさん",),
    "kurochute": ("クロシュート",),
    "ayeheya": ("∀人∃heya",),
    "one-room-one-door": ("ワンルームワンドア",),
}
"""The Japanese names on puzz.link, in lower case and normalised to NFKC. The other genres have none there."""

for _file in _FILES.split():
    _genre: Genre = import_module(f"{__package__}.{_file}").GENRE
    _genre.is_built_in = True
    _genre.aliases += _JAPANESE_NAMES.get(_genre.name, ())
    add_genre(_genre)

GENRES = cast(Mapping[str, Genre], REGISTERED)  # only this package registers genres, and each is a `Genre`
FLAGSHIPS = ("kuromasu", "usowan")
"""The genres that `crosscheck` tests by default."""


def genre_named(name: object) -> Genre:
    return GENRES[genre_name(name)]


def genre_of(puzzle: Puzzle) -> Genre:
    return GENRES[puzzle.genre]
