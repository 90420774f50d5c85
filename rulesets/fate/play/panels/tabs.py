"""Which tabs a sheet has, and what all of them show."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.core import Build, Value
from rulesets.core.play import Panel, Tab
from rulesets.fate.models import Extra
from rulesets.fate.play import (
    damage,
    fate_points,
)
from rulesets.fate.play.state import PlayState
from rulesets.fate.play.tracks import StressTrack
from rulesets.fate.rules import ladder, traits, values
from rulesets.fate.rules.traits import ARMY, FORCE, STARSHIP

MOST_TABS = 4
OPPOSITIONS = [(n, ladder.rated(n)) for n in range(ladder.LOWEST, ladder.HIGHEST + 5)]


def loose_extras(build: Build) -> list[Extra]:
    """The extras held, but for the Force and an army, which have tabs of their own."""
    return [extra for extra in traits.extras(build) if extra.key not in (FORCE, ARMY)]


def tabs_of(build: Build) -> list[Tab]:
    """Anyone with room gets the battle board, since the whole party shares it."""
    found = [Tab("play", "Play", "shield"), Tab("skills", "Skills", "dices")]
    if traits.feels_the_force(build):
        found.append(Tab("force", "Force", "orbit", party=True))
    room = MOST_TABS - len(found)
    if traits.has_extra(build, ARMY):
        room -= 1  # a general must have the battle board
    loose = loose_extras(build)
    if loose and room > 0:
        found.append(_extras_tab(loose))
    found.append(Tab("battle", "Battle", "swords", party=True))
    return found[:MOST_TABS]


def _extras_tab(extras: Sequence[Extra]) -> Tab:
    first = extras[0]
    label = first.name if len(extras) == 1 and len(first.name) <= 8 else "Extras"
    return Tab("extras", label, "rocket" if first.key == STARSHIP else "layers")


@dataclass(frozen=True, slots=True, kw_only=True)
class WayRow:
    """`words` labels the box for its consequences, if it has any."""

    key: str
    text: str
    words: str


@dataclass(frozen=True, slots=True, kw_only=True)
class WaitingHit:
    """A hit that waits outside an attack. `victim` is whom it would take out."""

    key: str
    shifts: int
    track: StressTrack
    ways: Sequence[WayRow]
    victim: str
    late: bool


@dataclass(frozen=True, kw_only=True)
class TabPanel(Panel):
    """What every tab has. `unspent` is whether a milestone waits to be spent."""

    sheet: PlayState
    fate_points: int
    refresh: Value
    hits: Sequence[WaitingHit]
    oppositions: Sequence[tuple[int, str]]
    opposition: str
    unspent: bool


def common(build: Build, state: PlayState) -> TabPanel:
    """The fields that each tab's own panel starts from."""
    return TabPanel(
        sheet=state,
        fate_points=fate_points.held(build, state),
        refresh=values.refresh(build),
        hits=[_waiting_hit(build, state, one) for one in damage.open_hits(build, state)],
        oppositions=OPPOSITIONS,
        opposition=describe_opposition(state.roller.against, state.roller.opposed),
        unspent=any(amount > 0 for amount in build.balances.values()),
    )


def describe_opposition(against: int, opposed: bool) -> str:
    if opposed:
        return f"a roll at {ladder.signed(against)}"
    return ladder.rated(against)


def _waiting_hit(build: Build, state: PlayState, waiting: damage.OpenHit) -> WaitingHit:
    ways = [
        WayRow(key=way.key, text=way.text, words=damage.words_label(way))
        for way in waiting.ways(build, state)
    ]
    return WaitingHit(
        key=waiting.key,
        shifts=waiting.hit.shifts,
        track=waiting.track,
        ways=ways,
        victim=waiting.victim,
        late=waiting.hit.late,
    )
