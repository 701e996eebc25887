"""The profiles of the built-in genres, measured on their published puzzles where there are any."""

from csp_puzzles.genres.profile import Profile
from csp_puzzles.rules.declared.runs import long_run

KUROMASU = Profile(
    sides=range(4, 51),
    max_sparse_cells={"minimal": 45 * 45, "lookahead": 32 * 32},
    sparse_percent=15,
    shaded_percent=26,
    numbered_percent=19,
    symmetry="half",
    themed={"shaded_percent": 25.5, "numbered_percent": 17},
    numbered_spread=5,
    symmetries={"half": 48, "full": 20, "quarter": 16, "mirrors": 8, "diagonals": 4},
    apart_percent=70,
    motifs={"scattered": 18, "lattice": 16, "diagonals": 32, "rings": 14, "lines": 20},
    favourites={(): 14, (3,): 1, (4,): 1, (5,): 1, (4, 5): 1, (2, 3): 1, (3, 4): 1, (6,): 1},
    steps_percent={"wall": (8, 6)},
    clue_percents={"easy": 47, "medium": 34, "hard": 25},
    default_difficulty="medium",
    numbers_share_lines=True,
    without_level={"shaded_percent": 19, "symmetry": "none", "number_mix": {0: 16, 4: 34, 7: 15, 10: 35}},
)

USOWAN = Profile(
    sides=range(4, 51),
    max_sparse_cells={"lookahead": 60 * 60},
    sparse_percent=48,
    shaded_percent=26,
    numbered_percent=50,
    room_shapes={(1, 2): 5, (1, 3): 6, (1, 4): 3, (2, 2): 8, (1, 5): 2, (2, 3): 12}
    | {(2, 4): 8, (3, 3): 14, (2, 5): 5, (3, 4): 16, (3, 5): 7, (4, 4): 14},
    clue_percents={"easy": 64, "medium": 57, "hard": 51},
    default_difficulty="minimal",
    difficulty_levels={"easy": (1,)},
    max_minimal_level=4,
    without_level={"room_shapes": {}},
)

HEYAWAKE = Profile(
    caveats={
        "heyawacky": "the rooms that we cut are rectangles. For other shapes, draw them and use `csp-puzzles fill`"
    },
    sides=range(4, 51),
    shaded_percent=29,
    least_shaded_percent=20,
    limits_packing=True,
    numbered_percent=50,
    dull_below=2,
    room_shapes={(1, 1): 1, (1, 2): 3, (1, 3): 6, (1, 4): 2, (1, 5): 2, (2, 2): 22}
    | {(2, 3): 22, (2, 4): 8, (3, 3): 26, (2, 5): 4, (3, 4): 8},
    wanted_by_rooms=long_run,
    themed={
        "shaded_percent": 32,
        "numbered_percent": 45,
        "dull_below": 6,
        "room_shapes": {(1, 1): 1, (1, 2): 2, (1, 3): 4, (1, 4): 2, (1, 5): 3, (1, 6): 2, (2, 2): 70, (2, 3): 110}
        | {(2, 4): 80, (3, 3): 130, (2, 5): 30, (3, 4): 70, (3, 5): 40, (4, 4): 50, (4, 5): 30}
        | {(1, 7): 2, (1, 8): 2, (2, 6): 30, (2, 7): 20, (3, 6): 20},
    },
    shaded_spread=1,
    numbered_spread=8,
    room_spread=100,
    symmetries={"none": 90, "half": 13, "quarter": 3, "mirrors": 2, "full": 3},
    least_numbers={0: 40, 1: 56, 2: 4},
    steps_percent={"wall": (13, 5)},
    theme_weight=9,
)

HITORI = Profile(
    levels=range(2, 5),
    sides=range(4, 26),
    shaded_percent=100,
    numbered_percent=100,
    themed={"margin_percent": 30},
    shaded_spread=0,
    symmetries={"none": 1},
    close_percent=20,
)

YAJISAN_KAZUSAN = Profile(
    least_cells={5: 20},
    shaded_percent=28,
    numbered_percent=23,
    weights={0: 20, 1: 40, 2: 50, 3: 60, 4: 20, 5: 4},
    dull_below=3,
    exchanges=10,
    symmetries={"none": 127, "half": 16},
)

KUROCHUTE = Profile(
    max_cells_drawn_again=400, shaded_percent=23, numbered_percent=33, weights={1: 10, 2: 10, 3: 8, 4: 6, 5: 4, 6: 2}
)

_AYEHEYA_ROOMS = {(1, 1): 1, (1, 2): 1, (1, 3): 3, (1, 4): 2, (1, 5): 3, (2, 2): 10, (2, 3): 10, (2, 4): 14}
_AYEHEYA_ROOMS |= {(3, 3): 70, (2, 5): 14, (2, 6): 10, (3, 4): 40, (3, 5): 50, (4, 4): 40, (4, 5): 24, (5, 5): 90}

AYEHEYA = Profile(
    sides=range(4, 15),
    least_cells={5: 20},
    shaded_percent=31,
    least_shaded_percent=25,
    limits_packing=True,
    numbered_percent=26,
    dull_below=2,
    room_shapes=_AYEHEYA_ROOMS,
    # These two rooms are the ones that most often need too large a packing.
    at_level={level: {"room_shapes": _AYEHEYA_ROOMS | {(3, 5): 20, (5, 5): 40}} for level in (1, 2)},
    shaded_spread=1,
    symmetries={"none": 106, "half": 3, "quarter": 4, "full": 1},
)

CONTEXT = Profile(shaded_percent=27, numbered_percent=35)

SMULLYAN = Profile(shaded_percent=26, numbered_percent=35, weights={0: 1, 1: 3, 2: 4, 3: 3, 4: 1})

AQUAPELAGO = Profile(sides=range(5, 31), least_cells={5: 36}, shaded_percent=31, numbered_percent=10)

AKICHIWAKE = Profile(
    sides=range(5, 31),
    shaded_percent=29,
    numbered_percent=60,
    room_shapes=HEYAWAKE.room_shapes,
    wanted_by_rooms=long_run,
)

_FEW_LARGE_ROOMS = {
    "full_board_level": 5,
    "numbered_percent": 10,
    "room_shapes": {(1, 2): 1, (1, 3): 2, (1, 4): 3, (1, 5): 2, (2, 3): 1, (3, 3): 6, (3, 4): 6},
}

ONE_ROOM_ONE_DOOR = Profile(
    least_cells={5: 36},
    sides=range(5, 18),
    shaded_percent=28,
    shaded_spread=1,
    numbered_percent=60,
    room_shapes={(1, 2): 2, (1, 3): 3, (1, 4): 3, (2, 2): 2, (2, 3): 3, (3, 3): 3},
    at_level=dict.fromkeys((5, 6), _FEW_LARGE_ROOMS),
)

OASIS = Profile(
    sides=range(5, 18),
    shaded_percent=30,
    shaded_spread=1,
    numbered_percent=30,
    at_level={4: {"numbered_percent": 22}, 5: {"numbered_percent": 17}},
    weights={1: 12, 2: 16, 3: 12, 4: 8, 5: 3, 6: 2},
)
