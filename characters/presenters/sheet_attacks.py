"""The attacks that concern one sheet: those that wait, those that have just struck, and one that
is open in its drawer.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta

from characters.access import visible_rolls
from characters.models import LoggedAttack, Roll
from characters.models.sql import standing_attacks
from characters.presenters.attacks import AttackCard, attack_card
from characters.presenters.sheet_fight import SheetFight
from characters.queries.attacks import may_see
from rulesets.core.attacks import id_of

NEWS_FOR = timedelta(minutes=10)
MOST_NEWS = 3


@dataclass(frozen=True)
class Incoming:
    """`asking` need this sheet's answer, and `pending` someone else's. `news` have ended since
    the viewer last acted here. `rolled_in` has the ids of those that hold a roll of this sheet's.
    The sheet `is_struck` if the attack that is reported beside Undo was on it.
    """

    asking: Sequence[AttackCard] = field(default_factory=list)
    pending: Sequence[AttackCard] = field(default_factory=list)
    news: Sequence[AttackCard] = field(default_factory=list)
    rolled_in: Sequence[int] = ()
    is_struck: bool = False


def incoming(fight: SheetFight, live: Sequence[int], told: int | None = None) -> Incoming:
    """Among the `live` ids. `told` is that of the attack which the bar beside Undo reports."""
    if not (live and fight.character.game.attacks):
        return Incoming()
    at = fight.whole
    own = fight.own
    waiting = []
    ended = []
    is_struck = False
    for logged in standing_attacks(live):
        aimed_at = (logged.data["target"], *logged.data.get("others", ()))
        is_on_us = any(id_of(key) in own for key in aimed_at)
        if logged.pk == told:
            is_struck = is_on_us
        if logged.waiting and may_see(at, logged.attack):
            waiting.append(attack_card(at, logged))
        elif is_on_us and logged.data["stage"] == "done" and logged.pk != told:
            ended.append(logged)
    asking = [card for card in waiting if card.question and card.waits_for in own]
    pending = [card for card in waiting if card not in asking and _involves(card, own)]
    news = [attack_card(at, logged) for logged in _unheard(fight, ended)[-MOST_NEWS:]]
    rolled_in = [card.logged.pk for card in asking if _roll_ids(card.logged, own)]
    return Incoming(asking, pending, news, rolled_in, is_struck)


def _roll_ids(logged: LoggedAttack, own: set[str]) -> list[str]:
    steps = [step for step in logged.attack.steps if step.who in own]
    return [logged.rolls[step.key] for step in steps if step.key in logged.rolls]


def _involves(card: AttackCard, own: set[str]) -> bool:
    return not own.isdisjoint(card.logged.attack.ends)


def _unheard(fight: SheetFight, ended: list[LoggedAttack]) -> list[LoggedAttack]:
    """Those that someone else has ended since the viewer last acted here."""
    if not ended:
        return []
    events = fight.character.events.filter(actor=fight.character_access.user).order_by("-id")
    acted_at = events.values_list("created_at", flat=True).first()
    if acted_at is None:
        return ended
    # A point that is spent, or taken back, touches its attack after the viewer's own line.
    own = set(events.filter(attack__in=ended).values_list("pk", flat=True))
    return [
        logged
        for logged in ended
        if logged.updated_at > acted_at and own.isdisjoint(logged.history[-1].events)
    ]


@dataclass(frozen=True)
class OpenAttack:
    """`rolls` are this sheet's in the attack, in order, and `ships_rolls` those of its ships."""

    card: AttackCard
    rolls: Sequence[Roll]
    ships_rolls: Sequence[Roll]


def open_attack(fight: SheetFight, attack_id: int, *, playing: bool) -> OpenAttack | None:
    """None if the viewer may not see it, or if it was in a campaign that is not this sheet's."""
    venue = fight.venue
    if venue.campaign and venue.role is None:
        return None
    logged = venue.attacks.filter(pk=attack_id).first()
    if logged is None or not may_see(fight.whole, logged.attack):
        return None
    card = attack_card(fight.whole, logged)
    if not playing:
        card = replace(card, question=None, may_nod=False, may_drop=False, may_undo=False)
    ids = _roll_ids(logged, fight.own)
    rolls = list(visible_rolls(venue.user).filter(pk__in=ids))
    rolls.sort(key=lambda roll: ids.index(str(roll.pk)))
    return OpenAttack(
        card,
        rolls=[roll for roll in rolls if roll.character_id == fight.character.pk],
        ships_rolls=[roll for roll in rolls if roll.character_id != fight.character.pk],
    )
