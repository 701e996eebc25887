"""This module holds the generator's tuning constants, each with its reason.

Changing one changes which puzzle a code gives, and so needs a new version. What is particular to a genre stands in its
profile instead.
"""

# The request
USUAL_LEVEL = 3
DIFFICULTY_LEVELS = {"easy": (1, 2), "medium": (3,), "hard": (4,)}
FEWEST_CELLS_WITH_MARGIN = 100  # a smaller board has its level if it needs that for a single cell
MAX_SIDE_WITH_MARGIN = 14  # on a larger board, a difficulty's share leaves no room for a wide hard patch
LARGE_CELLS = 25 * 25  # from here a sparse board gets hard to prove
SPARSE_NUMBER_MIX = {0: 100, 4: 30, 7: 3, 10: 1}  # small numbers act locally, which keeps such a board provable
SPARSE_EXTRA_PERCENT = {"symmetry": 2, "logic": 5}  # numbers that go in pairs, or by reasoning, run out sooner

# Drawing again
DRAWS_FOR_A_LEVEL = 2000  # in effect until the time is up
CELLS_DRAWN_FOR_A_SHARE, FEWEST_DRAWS = 4000, 3  # small boards vary widely; large ones all come out much the same
DRAWS_A_PLAN = 12  # with fewer, plans that are hard to meet would seldom come out
HOPELESS_MISS = 40  # a share that is missed by this many numbers, and a twentieth of the cells, is given up
SECONDS_UNTRIED, CELLS_A_SECOND = 4, 25  # the time for a theme or a user's genre, which may have no such puzzle
MAX_REPEATS_IN_A_ROW = 200  # after this many, a run takes it that there are few other puzzles

# The layout
STROKES_A_CELL = 6  # tries at laying a motif, most of which are rejected once the board fills up
MAX_CELLS_OF_HIGH_NUMBERS = 170  # on a larger board some corner nearly always needs a low number
MAX_HALVED_CELLS = 6  # as in the published puzzles that are cut this way
SMALL_ROOMS = {(1, 2): 2, (1, 3): 2, (2, 2): 3, (2, 3): 3}  # the same look, where a symmetry needs a tiling
CELLS_A_SPARE_NUMBER = 10  # a symmetric layout keeps this much room beyond its share, so that some numbers can go
SHAPES_TRIED, SETBACKS_A_CELL = 6, 2  # tiling backtracks only so far, and then leaves an odd room
MAX_RECUTS = 50  # some rooms leave cells open whatever the shading, and are cut anew
MAX_NEW_CIRCLES = 20  # a try at a board with circles adds no more than this, one after each search that fails
CELLS_A_RECUT = 33  # for a theme: more recuts would leave the rooms smaller than was planned

# Local search
HARDEST_FULL_BOARD = 3  # harder reasoning is slow to judge, and removing numbers brings it in anyway
PATIENCE_A_CELL, PATIENCE_WITH_ROOMS = 10, 200  # moves with no new best before the search gives up
MAX_CELLS_DRAWN_AGAIN = 150  # small boards vary, so a new draw beats a long search
PATIENCE_A_CELL_OF_A_LAYOUT = 3  # a layout that is drawn first may have no puzzle at all
ZONE_REACH, ZONE_EDGE, SPOTS_A_ZONE, MOVES_A_SPOT = 4, 3, 6, 6  # moves stay together, so the rest is judged once
FOCUS_CHANCE = 0.7  # the other spots are picked anywhere in the zone, so that the search is not always greedy
PROBE_REACH = 2  # a change seldom makes a new probe fail further away than this
MEAN_SLACK = 2  # a move may cost this much more and still be accepted, as in annealing at a fixed temperature
VARY_CHANCE, VARY_CHANCE_TO_HARDEN = 0.6, 0.9  # changing a number is the cheaper move, and the one that hardens
STRONG_CHANCE = 0.5  # the other flips are of single cells, without which the search could not reach every shading
HOLD_CHANCE = 0.3  # a move that keeps off the known cells seldom undoes progress, but seldom adds shade either
BREAKOUT_COST, BREAKOUT_ZONES = 10, 6  # a cell that stays open costs this much more for each recent zone it survived
MAX_OPEN_FOR_BREAKOUT = 12  # with more cells open, the search is not in a local minimum yet
MISSING_SHADE_COST = 2  # without it, the answer drifts to one that has few shaded cells
LOOK_MOVES_A_CELL = 3  # moves that only improve a theme's look need no reasoning, so they come first
MAX_SHOVES, MAX_MENDS = 12, 8  # a move that disturbs more than this is no longer local
MENDING_ROUNDS = 30  # rounds of the search that asks the solver, each of which mends about half the open cells
POLISH_SPOTS, POLISH_JUDGEMENTS, WALL_STEP_COST = 40, 30, 4  # counting wall steps is slow, so it is done seldom

# Removal
STEP_PERCENT = 2  # a board that is too easy loses this share of its numbers before it is judged again
CELLS_A_BOTTLENECK_TRY = 12  # each try is cheap beside the local search, whose cost grows with the board
CELLS_THINNED = 600  # a theme compares several removal orders, on this many cells in all
CELLS_EXCHANGED = 120  # a larger board gets fewer exchanges
FIRST_STAGE_PERCENT, CELLS_A_STAGE_STEP = 16, 600  # far below this share, a replay runs ahead to slow, vague boards
SPARE_GROUPS, CELLS_A_SPARE_GROUP = 6, 100  # fixed numbers make a smaller model, so a solver lasts only so far
NUMBERS_A_SOLVER = 300  # numbers that wait their turn are assumptions, which every solve pays for

# The last step
PROBES_A_CELL_WITH_NO_LEVEL = 1  # such puzzles are quick to make, and more would add over a quarter to that

# fill
FILL_LEVELS = (2, 4, 4, 4, 4, 5)  # with no level asked for, the tries begin with those that are quickest to judge
ADD_LEVEL, ADD_EXCHANGES = 4, 4  # harder reasoning needs fewer added numbers, and level 5 is slow
TRIES_A_PLAN, MAX_IDLE_TRIES = 5, 60  # a draft is given up after this many tries in which no move could be made
CELLS_COMPARED = 400  # tries at adding are compared, on this many cells in all
SURVEYS_FOR_FILL = 100  # enough to add some eight numbers; past that, the pipeline does as well
CELLS_RESHAPED, RESHAPE_PATIENCE = 1500, 80  # each added number is taken away to see whether another answer spares it
