"""A call for a roll as one person may see it: on a sheet, at the table and in the API."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from django.conf import settings

from characters.access import CharacterAccess
from characters.models import Character, Roll, RollCall
from characters.models.roll_call import CALL_NOTE_LENGTH, Asked
from characters.presenters.aim import Setting, setting_of
from characters.queries.fights import LoadedFight
from characters.queries.roll_calls import (
    CallProgress,
    difficulty_field,
    may_see_call,
    pool_for,
    progress_of,
    roll_rules,
    waiting_on,
)
from rulesets.core.play import Scene
from rulesets.core.quick_rolls import QuickRoll


@dataclass(frozen=True, kw_only=True)
class CallLine:
    """One sheet's part in a call. Its `roll` and `pool` are there for those who may know them."""

    who: str
    name: str
    state: Literal["rolled", "waiting", "unable", "gone"]
    roll: Roll | None = None
    succeeded: bool | None = None
    pool: QuickRoll | None = None
    may_roll: bool = False


@dataclass(frozen=True, kw_only=True)
class CallCard:
    """`tally` reads "2 of 3 have rolled". A sheet's card has only that sheet's line."""

    call: RollCall
    difficulty: str
    tally: str
    lines: Sequence[CallLine]
    may_close: bool = False


@dataclass(frozen=True, kw_only=True)
class CallForm:
    skills: Sequence[tuple[str, str]]
    difficulty: Setting
    sheets: Sequence[tuple[str, str]]
    can_mail: bool
    note_length: int = CALL_NOTE_LENGTH


def calls_on_sheet(character_access: CharacterAccess, scene: Scene) -> list[CallCard]:
    """The calls that wait for a sheet, for someone who plays it."""
    character = character_access.character
    rules = character.game.rolls
    if character.campaign is None or character.kind != Character.Kind.PLAYER or rules is None:
        return []
    cards = []
    for progress, one in waiting_on(character.campaign, [character.pk]):
        call = progress.call
        cards.append(
            CallCard(
                call=call,
                difficulty=rules.difficulty_name(call.difficulty),
                tally=_tally(progress, is_gm=character_access.is_gm),
                lines=[_waiting(call, one, scene)],
            )
        )
    return cards


def cards_of(at: LoadedFight, calls: Sequence[RollCall]) -> list[CallCard]:
    """Those that the viewer may see. Of a GM-only call, a player sees only their own part."""
    present = {loaded.character.pk for loaded in at.everyone.values()}
    cards = []
    for progress in progress_of([call for call in calls if may_see_call(at, call)], present):
        call = progress.call
        shown = [one for one in call.asked if not call.gm_only or at.plays(str(one.who))]
        cards.append(
            CallCard(
                call=call,
                difficulty=roll_rules(at.fight.rules.ruleset).difficulty_name(call.difficulty),
                tally=_tally(progress, is_gm=at.venue.is_gm),
                lines=[_line(at, progress, one) for one in shown],
                may_close=at.venue.is_gm and not call.closed_at,
            )
        )
    return cards


def _tally(progress: CallProgress, *, is_gm: bool) -> str:
    if progress.call.gm_only and not is_gm:
        return "For the GM only"
    rolled = len(progress.answered)
    verb = "has" if rolled == 1 else "have"
    return f"{rolled} of {rolled + len(progress.awaited)} {verb} rolled"


def _line(at: LoadedFight, progress: CallProgress, one: Asked) -> CallLine:
    who = str(one.who)
    name = at.fight.builds[who].name if who in at.everyone else one.name
    if roll := progress.answer_of(one):
        return _rolled(at, CallLine(who=who, name=name, state="rolled"), roll)
    if who not in at.everyone:
        return CallLine(who=who, name=name, state="gone")
    if not one.able:
        return CallLine(who=who, name=name, state="unable")
    if progress.call.closed_at or not at.knows(who):
        return CallLine(who=who, name=name, state="waiting")
    line = _waiting(progress.call, one, at.fight.scene(who))
    return replace(line, may_roll=line.may_roll and at.plays(who))


def _rolled(at: LoadedFight, line: CallLine, roll: Roll) -> CallLine:
    is_own = roll.actor_id == at.venue.user.pk and at.plays(line.who)
    if roll.gm_only and not (at.venue.is_gm or is_own):
        return line
    if "imported" in roll.data:  # what came from a file is never handed to the game
        return replace(line, roll=roll)
    succeeded = roll_rules(at.fight.rules.ruleset).succeeded(roll.rolled)
    return replace(line, roll=roll, succeeded=succeeded)


def _waiting(call: RollCall, one: Asked, scene: Scene) -> CallLine:
    line = CallLine(who=str(one.who), name=scene.build.name, state="unable")
    if pool := pool_for(call, scene):
        return replace(line, state="waiting", pool=pool, may_roll=True)
    return line


def call_form(at: LoadedFight) -> CallForm:
    game = at.fight.rules.ruleset
    builds = at.fight.builds
    return CallForm(
        skills=list(at.fight.game.skills(at.fight.rules).items()),
        difficulty=setting_of(difficulty_field(game)),
        sheets=[(who, build.name) for who, build in builds.items() if build.kind == "player"],
        can_mail=settings.EMAIL_ENABLED,
    )
