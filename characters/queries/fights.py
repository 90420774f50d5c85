"""Reading a fight: a campaign's table, or a character on its own with its ships."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q, QuerySet

from characters.access import CampaignAccess, CharacterAccess
from characters.models import Campaign, Character, LoggedAttack, Membership, User, sql
from characters.models.encounter import Tabletop, tabletop_of
from characters.queries.builds import Loaded, in_play, load_many
from characters.queries.rules_revisions import rules_of
from rulesets.core import BadInput
from rulesets.core.encounter import Fight


class NotHere(BadInput):
    """A press names an attack or a call that is not there, or that the user may not know of."""


@dataclass(frozen=True)
class Venue:
    """Where a user fights: in a `campaign`, or else on the sheet of the `solo` character."""

    user: User
    role: str | None
    campaign: Campaign | None
    solo: Character | None = None

    @property
    def is_gm(self) -> bool:
        return self.role == Membership.Role.GM

    @property
    def overrules(self) -> bool:
        """Whether the user may set a rule aside. With no campaign, there is nobody else to ask."""
        return self.is_gm or self.campaign is None

    @property
    def holder(self) -> Campaign | Character:
        holder = self.campaign or self.solo
        assert holder is not None
        return holder

    @property
    def pilot_id(self) -> UUID | None:
        """Outside a campaign, a ship's attacks are kept with its pilot's."""
        if self.solo is None:
            return None
        return self.solo.parent_id or self.solo.pk

    @property
    def characters(self) -> QuerySet[Character]:
        if self.campaign:
            return in_play().filter(campaign=self.campaign)
        return in_play().filter(Q(pk=self.pilot_id) | Q(parent=self.pilot_id), campaign=None)

    def in_play(self) -> list[Character]:
        """As `characters`, each with its campaign, and in no particular order."""
        if self.campaign:
            return sql.in_play_at(self.campaign)
        return list(self.characters)

    @property
    def attacks(self) -> QuerySet[LoggedAttack]:
        if self.campaign:
            return LoggedAttack.objects.filter(campaign=self.campaign)
        return LoggedAttack.objects.filter(character=self.pilot_id)


def venue_of(access: CampaignAccess | CharacterAccess) -> Venue:
    if isinstance(access, CampaignAccess):
        return Venue(access.user, access.role, access.campaign)
    character = access.character
    if character.campaign:
        return Venue(access.user, access.role, character.campaign)
    return Venue(access.user, None, None, character)


@dataclass(frozen=True)
class LoadedFight:
    """A fight with the rows behind it. `everyone` is by id, as `Fight.builds` is."""

    venue: Venue
    fight: Fight
    stored: Tabletop
    everyone: Mapping[str, Loaded]

    def access_to(self, who: str) -> CharacterAccess:
        return CharacterAccess(self.venue.user, self.everyone[who].character, self.venue.role)

    def plays(self, who: str) -> bool:
        """Whether the user may act for a sheet or a stat line."""
        return self.venue.is_gm or (who in self.everyone and self.access_to(who).edits)

    def knows(self, who: str) -> bool:
        """Whether the user may know the numbers of a sheet or a stat line."""
        if self.venue.is_gm or not who:
            return True
        if who in self.fight.party:
            return self.access_to(who).views
        return self.stored.encounter.numbers_shown


def solo_keeper(venue: Venue, everyone: Mapping[str, Loaded]) -> Character:
    """Who keeps what a campaign would share: the pilot, from whichever sheet a press comes."""
    assert venue.solo is not None
    pilot = everyone.get(str(venue.pilot_id))
    return pilot.character if pilot else venue.solo


def fight_among(
    venue: Venue, loaded: Iterable[Loaded], stored: Tabletop | None = None
) -> LoadedFight:
    """The fight, from sheets that are already loaded, and the encounter if that is too."""
    in_order = sorted(loaded, key=lambda one: (one.character.name, one.character.pk))
    everyone = {str(one.character.pk): one for one in in_order}
    characters = {who: one.character for who, one in everyone.items()}
    holder = venue.holder
    if isinstance(holder, Campaign):
        stored = stored or tabletop_of(holder)
        shared = holder.shared_play
    else:
        stored = Tabletop()
        shared = solo_keeper(venue, everyone).solo_play
    fight = Fight(
        rules_of(holder.rules_id),
        stored.encounter,
        builds={who: one.build for who, one in everyone.items()},
        shared=shared,
        as_gm=venue.is_gm,
        mine=[who for who, one in characters.items() if one.owner_id == venue.user.pk],
        pilots={who: str(one.parent_id) for who, one in characters.items() if one.parent_id},
    )
    return LoadedFight(venue, fight, stored, everyone)


def load_fight(venue: Venue) -> LoadedFight:
    return fight_among(venue, load_many(venue.in_play()).values())
