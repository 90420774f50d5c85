"""Characters in a line each, for lists and the party strip."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from characters.access import CampaignAccess
from characters.models import Character, User
from characters.queries.builds import Loaded, load_many
from rulesets.core.play import Glance


@dataclass(frozen=True)
class Member:
    loaded: Loaded

    @property
    def character(self) -> Character:
        return self.loaded.character

    @property
    def subtitle(self) -> str:
        return self.character.game.subtitle(self.loaded.build)

    @property
    def glance(self) -> Glance | None:
        """The game's line on the character. A player's always includes their points."""
        character = self.character
        if character.is_draft:
            return None
        glance = character.game.play.glance(self.loaded.build)
        points = character.game.currencies[0]
        if character.kind != "player" or points.unit in dict(glance.figures):
            return glance
        held = (points.unit, self.loaded.held[points.key])
        return replace(glance, figures=(held, *glance.figures))


def members(characters: Iterable[Character]) -> list[Member]:
    return [Member(loaded) for loaded in load_many(characters).values()]


def visible_characters(campaign_access: CampaignAccess) -> list[Character]:
    """The campaign's characters whose sheets this person may read, by name."""
    everyone = campaign_access.campaign.characters.select_related("owner").order_by("name", "pk")
    return [character for character in everyone if campaign_access.to_character(character).views]


def own_first(party: list[Character], user: User, shown: int) -> list[Character]:
    """A party of more than can be `shown` at once starts with this person's own characters."""
    if len(party) <= shown:
        return party
    return sorted(party, key=lambda character: character.owner_id != user.pk)
