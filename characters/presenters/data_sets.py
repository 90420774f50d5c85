"""A data set's report, and how it stands with each campaign and character that could have it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from characters import access
from characters.access import CampaignAccess, CharacterAccess
from characters.models import Character, KeptDataSet, Membership
from characters.presenters.rulebook import Rulebook
from characters.queries.data_sets import Shortfall, sets_of, shortfall_of
from rulesets.core import Ruleset
from rulesets.core.importing.data_sets import DataSet


def report_on(
    game: Ruleset, found: DataSet, *, dropped: Iterable[str] = (), replaced: Iterable[str] = ()
) -> dict[str, Any]:
    """What `imports/data_set_report.html` shows, as JSON."""
    added = defaultdict(list)
    for entry in found.entries:
        added[game.homebrew.plural(entry.kind)].append(entry.name)
    shared, single = found.left_out()
    return {
        "added": [(kind, _in_order(names)) for kind, names in added.items()],
        "stock": _in_order(found.stock),
        "dropped": _in_order(dropped),
        "replaced": _in_order(replaced),
        "left_out": shared,
        "skipped": single,
    }


def _in_order(names: Iterable[str]) -> list[str]:
    return sorted(names, key=str.casefold)


@dataclass(frozen=True)
class Use:
    """One set, beside the rules of one campaign or solo character."""

    kept: KeptDataSet
    book: Rulebook

    @cached_property
    def lacking(self) -> Shortfall:
        return shortfall_of(self.kept, self.book.rules)

    @property
    def is_off(self) -> bool:
        """Whether most of the set is missing, and not only what a newer copy has added."""
        return 2 * len(self.lacking.missing) > self.kept.size

    @property
    def is_campaign(self) -> bool:
        return isinstance(self.book.place, CampaignAccess)

    @property
    def url(self) -> str:
        return self.book.url("data-set-use", str(self.kept.pk))


def uses_in(book: Rulebook) -> list[Use]:
    """The viewer's sets, if they may change these rules."""
    if not book.edits:
        return []
    return [Use(kept, book) for kept in sets_of(book.place.user, book.rules.ruleset)]


def uses_of(kept: KeptDataSet) -> list[Use]:
    """The campaigns that its owner is a GM of, and then their solo characters, the latest first."""
    user = kept.owner
    led = access.memberships(user).filter(role=Membership.Role.GM, campaign__ruleset=kept.ruleset)
    books = [
        Rulebook(CampaignAccess(user, member.campaign, member.role))
        for member in led.select_related("campaign").order_by("campaign__name")
    ]
    solo = user.characters.filter(
        ruleset=kept.ruleset,
        campaign=None,
        parent=None,  # a ship follows its pilot's rules
        deleted_at=None,
        status__in=(Character.Status.DRAFT, Character.Status.ACTIVE),
    )
    books += [Rulebook(CharacterAccess(user, one, None)) for one in solo.order_by("-created_at")]
    return [Use(kept, book) for book in books]
