"""The Play tab: fate points, stress, consequences, aspects and stunts."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.core import Value
from rulesets.core.play import Glance, Scene
from rulesets.fate.play import (
    condition,
    invokes,
    tracks,
)
from rulesets.fate.play.panels.cards import (
    ExtraCard,
    OwnerCard,
    extra_card,
    owner_card,
)
from rulesets.fate.play.panels.tabs import (
    TabPanel,
    common,
    loose_extras,
    tabs_of,
)
from rulesets.fate.play.state import state_of
from rulesets.fate.rules import armour
from rulesets.fate.rules.traits import OWN


@dataclass(frozen=True, kw_only=True)
class PlayPanel(TabPanel):
    """`cards` are the extras' own, when the sheet has no room for an Extras tab."""

    condition: Glance
    armor: Value | None
    own: OwnerCard
    cards: Sequence[ExtraCard]
    aspect_kinds: Sequence[tuple[str, str]]


def play_panel(scene: Scene) -> PlayPanel:
    build = scene.build
    state = state_of(build)
    cards = []
    if not any(tab.key == "extras" for tab in tabs_of(build)):
        cards = [extra_card(build, state, extra, scene.window) for extra in loose_extras(build)]
    return PlayPanel(
        **common(build, state),
        condition=condition.glance(build, tracks.SELF),
        armor=armour.value(build),
        own=owner_card(build, state, owner=tracks.SELF, group=OWN),
        cards=cards,
        aspect_kinds=list(invokes.KINDS.items()),
    )
