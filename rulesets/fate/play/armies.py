"""A character's army on the board, which keeps up with their sheet."""

from rulesets.core import Build
from rulesets.core.play import Scene
from rulesets.fate.play.party_state import (
    KINDS,
    MOST_TOKENS,
    SKILLS,
    TABLE,
    Army,
    Battle,
    PartyState,
)
from rulesets.fate.play.state import RATING
from rulesets.fate.rules import traits, values

_STUNTS = {"unshakable": "stunt:unshakable", "fighter_support": "stunt:fighter-support"}
_FURTHER = "further"


def further_tokens(build: Build) -> int:
    """How many tokens a character's army has beyond one of each kind."""
    return min(int(values.tokens(build).shown) - len(KINDS), MOST_TOKENS)


def battle_of(scene: Scene) -> Battle:
    """The board, with what the sheets in reach have gained or lost since it was stored."""
    battle = scene.shared_state(PartyState).battle
    for army in battle.armies:
        build = (
            scene.build if army.commander == scene.id else scene.others.get(army.commander or "")
        )
        if build is not None and traits.has_extra(build, traits.ARMY):
            battle = _caught_up(battle, army, build)
    return battle


def following(army: Army, build: Build) -> Army:
    """An army whose ratings and stunts have moved as far as its commander's have."""
    now = {key: _rating(build.rank(f"extra-skill:army/{key}")) for key in SKILLS}
    now |= {key: int(build.rank(stunt) > 0) for key, stunt in _STUNTS.items()}
    changes: dict[str, int] = {}
    for key, number in now.items():
        held = int(getattr(army, key))
        before = army.as_on_sheet.get(key, held)
        if number != before:
            changes[key] = number if key in _STUNTS else _rating(held + number - before)
    return army.but(**changes, as_on_sheet=now | {_FURTHER: further_tokens(build)})


def _rating(number: int) -> int:
    return min(max(number, 0), RATING)


def _caught_up(battle: Battle, army: Army, build: Build) -> Battle:
    """A token that an advance adds waits in reserve, and is of the kind of the army's first."""
    after = following(army, build)
    if after == army:
        return battle
    battle = battle.with_piece(after)
    further = further_tokens(build)
    gained = further - army.as_on_sheet.get(_FURTHER, further)
    kind = next((token.kind for token in battle.tokens if token.army == army.id), "infantry")
    for _ in range(min(gained, MOST_TOKENS - len(battle.tokens))):
        battle = battle.with_token(after, kind, zone=0)
    return battle


def is_on_our_side(scene: Scene, battle: Battle, army: Army) -> bool:
    """Whether a sheet's fate points and aspects can serve an army. The table has neither."""
    if scene.id == TABLE:
        return False
    usual = 1 if scene.build.kind == "npc" else 0
    return army.side == next(
        (one.side for one in battle.armies if one.commander == scene.id), usual
    )
