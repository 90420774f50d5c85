"""Reading calls for a roll: who has answered, and what the others would roll."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from uuid import UUID

from django.db.models import Exists, OuterRef

from characters.models import Campaign, PlayEvent, Roll, RollCall
from characters.models.roll_call import Asked
from characters.queries.builds import in_play
from characters.queries.fights import LoadedFight
from rulesets.core import BadInput, Ruleset
from rulesets.core.play import Scene
from rulesets.core.quick_rolls import QuickRoll, QuickRolls
from rulesets.core.stat_lines import Field


@dataclass(frozen=True)
class CallProgress:
    """A call, among the `rolls` that have not been undone and the sheets that are `present`."""

    call: RollCall
    rolls: Mapping[UUID, Roll]
    present: Collection[UUID]

    def answer_of(self, one: Asked) -> Roll | None:
        return self.rolls.get(one.roll) if one.roll else None

    @property
    def answered(self) -> list[Asked]:
        return [one for one in self.call.asked if self.answer_of(one)]

    @property
    def awaited(self) -> list[Asked]:
        could = [one for one in self.call.asked if one.able and one.who in self.present]
        return [one for one in could if not self.answer_of(one)]


def open_calls(campaign: Campaign | UUID) -> list[RollCall]:
    return list(RollCall.objects.filter(campaign=campaign, closed_at=None).order_by("id"))


def may_see_call(at: LoadedFight, call: RollCall) -> bool:
    return not call.gm_only or any(at.plays(str(one.who)) for one in call.asked)


def progress_of(calls: Iterable[RollCall], present: Collection[UUID]) -> list[CallProgress]:
    calls = list(calls)
    ids = [one.roll for call in calls for one in call.asked if one.roll]
    stands = Exists(PlayEvent.objects.filter(roll=OuterRef("pk"), undone_at=None))
    rolls = Roll.objects.filter(stands).in_bulk(ids)
    return [CallProgress(call, rolls, present) for call in calls]


def waiting_on(campaign: Campaign, sheets: Collection[UUID]) -> list[tuple[CallProgress, Asked]]:
    """The open calls that these sheets have yet to answer. With no such call, it is one query."""
    calls = open_calls(campaign) if sheets else []
    calls = [call for call in calls if any(one.who in sheets for one in call.asked)]
    if not calls:
        return []
    present = set(in_play().filter(campaign=campaign).values_list("pk", flat=True))
    found = progress_of(calls, present)
    return [(progress, one) for progress in found for one in progress.awaited if one.who in sheets]


def roll_rules(game: Ruleset) -> QuickRolls:
    if game.rolls is None:
        raise BadInput("This game has no called rolls.")
    return game.rolls


def difficulty_field(game: Ruleset) -> Field:
    """The game's own, under the one name that forms and the API use."""
    return replace(roll_rules(game).difficulty, name="difficulty")


def pool_for(call: RollCall, scene: Scene) -> QuickRoll | None:
    """What a sheet rolls for a call, or None if it cannot, or the rules have lost the skill."""
    game = scene.build.ruleset
    if call.skill not in game.encounter.skills(scene.build.rules):
        return None
    return roll_rules(game).called(scene, call.skill, call.difficulty)
