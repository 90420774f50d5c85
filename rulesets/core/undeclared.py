"""Games written for the first release, whose `Ruleset` declares no parts.

Such a ruleset overrides the questions about a build itself, and keeps each other part in a
module of a set name beside it. New games have no use for this.
"""

from collections.abc import Callable, Mapping
from functools import cache
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING

from rulesets.core.build import Build, Changes
from rulesets.core.build_rules import BuildRules
from rulesets.core.forum import Forum, part_of
from rulesets.core.importers import Importers
from rulesets.core.printing import Printing
from rulesets.core.quotes import Quote
from rulesets.core.values import Value

if TYPE_CHECKING:
    from rulesets.core.ruleset import Ruleset


class _Defaults(BuildRules):
    """Answers the questions that such a ruleset did not have to override."""

    def values(self, build: Build) -> Mapping[str, Value]:
        raise NotImplementedError(f"{build.ruleset.name} must declare `character`.")

    def price(self, build: Build, changes: Changes, flags: Mapping[str, bool]) -> Quote:
        raise NotImplementedError(f"{build.ruleset.name} must declare `character`.")


def find_parts(game: "type[Ruleset]") -> None:
    """Give the class each part whose module exists. A module is imported on first use."""
    game.character = _Defaults()
    package = game.__module__.rpartition(".")[0]
    for part, (module, read) in _PARTS.items():
        if package and part not in vars(game) and find_spec(f"{package}.{module}"):
            setattr(game, part, _read_on_first_use(module, read))


_Read = Callable[["Ruleset", ModuleType], object]


def _read_on_first_use(module: str, read: _Read) -> property:
    return property(cache(lambda ruleset: read(ruleset, part_of(ruleset, module))))


def _importers(ruleset: "Ruleset", module: ModuleType) -> Importers:
    return Importers(
        readers=module.READERS,
        ship_traits=getattr(module, "ship_traits", Importers().ship_traits),
        data_set=getattr(module, "DATA_SET", ""),
        read_data_set=getattr(module, "read_data_set", None),
    )


def _printing(ruleset: "Ruleset", module: ModuleType) -> Printing:
    return Printing(sheet=module.sheet, layout=f"rulesets/{ruleset.key}/sheet.typ")


_PARTS: Mapping[str, tuple[str, _Read]] = {
    "encounter": ("encounter", lambda _, module: module.ENCOUNTER),
    "homebrew": ("brewing", lambda _, module: module.Guide()),
    "printing": ("printing", _printing),
    "forum": ("forum", lambda _, module: Forum(title=module.title, blocks=module.blocks)),
    "importers": ("importers", _importers),
    "record": ("record", lambda _, module: module.RECORD),
}
