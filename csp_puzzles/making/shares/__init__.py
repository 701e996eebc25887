"""Full boards for the two genres that can also be asked for by their share of numbers: `--difficulty` and `--logic`."""

from csp_puzzles.making.shares import kuromasu, usowan
from csp_puzzles.making.shares.full_board import ByShare

BY_SHARE: dict[str, ByShare] = {"kuromasu": kuromasu.BY_SHARE, "usowan": usowan.BY_SHARE}
