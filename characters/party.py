"""Characters in a line each, for lists and the party strip."""

from collections.abc import Iterable
from dataclasses import dataclass

from characters.loading import Loaded, load_many
from characters.models import Character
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
        return (
            None if self.character.is_draft else self.character.game.play.glance(self.loaded.build)
        )


def members(characters: Iterable[Character]) -> list[Member]:
    return [Member(loaded) for loaded in load_many(characters).values()]
