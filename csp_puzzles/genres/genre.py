"""A genre, as the rest of the package sees it."""

from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from csp_puzzles.core.kinds import Kind

if TYPE_CHECKING:
    from csp_puzzles.crosscheck.traps import Cases
    from csp_puzzles.genres.parts.spelling import Spelling
    from csp_puzzles.rules.numbering import Making
    from csp_puzzles.rules.stepper import Steps
    from csp_puzzles.rules.unit import Rules


@dataclass(frozen=True, kw_only=True)
class Genre(Kind):
    """Each part is a module of the genre's folder, imported when first used, so no genre slows another's start."""

    words: str
    """Its own rules, for players."""
    example: str
    """A small unique puzzle that shows them, as a link's part after the `?`."""
    flagship: bool = False
    """`crosscheck` tests these where no genre is named."""

    @cached_property
    def rules(self) -> "Rules":
        return cast("Rules", self._part("rules"))

    @cached_property
    def steps(self) -> "Steps":
        return cast("Steps", self._part("steps"))

    @cached_property
    def spelling(self) -> "Spelling":
        return cast("Spelling", self._part("spelling"))

    @cached_property
    def making(self) -> "Making":
        return cast("Making", self._part("making"))

    @cached_property
    def cases(self) -> "Cases":
        return cast("Cases", self._part("cases"))

    @property
    def package(self) -> str:
        return f"{__package__}.{self.name}"

    @property
    def all_words(self) -> str:
        numbered = "" if self.shades_numbers else " a cell with a number is never shaded,"
        return (
            f"Shade some cells. Shaded cells never share an edge,{numbered} "
            f"and all unshaded cells join up through their edges. {self.words}"
        )

    def _part(self, name: str) -> Any:
        kind = {"kuromasu": "sight", "usowan": "liars", "heyawake": "packed", "hitori": "repeats"}[self.name]
        modules = {
            "rules": f"csp_puzzles.rules.{kind}",
            "steps": f"csp_puzzles.rules.{kind}.steps",
            "making": f"csp_puzzles.rules.{kind}.numbering",
            "cases": f"csp_puzzles.crosscheck.traps.{kind}",
        }
        return getattr(import_module(modules.get(name, f"{self.package}.{name}")), name.upper())
