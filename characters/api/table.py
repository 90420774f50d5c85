"""Reading a campaign's table."""

from collections.abc import Iterator
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from characters import access
from characters.api.schemas import Working, working
from characters.api.table_schemas import (
    Attack,
    Blank,
    CalledRoll,
    Offers,
    attack_of,
    blanks,
    called_roll,
    weapon,
)
from characters.presenters.aim import aim_of
from characters.presenters.attacks import waiting_cards
from characters.presenters.roll_calls import cards_of
from characters.queries.fights import LoadedFight, load_fight, venue_of
from characters.queries.roll_calls import difficulty_field, open_calls
from rulesets.core import BadInput
from rulesets.core.attacks import Participant
from rulesets.core.encounter import SIDES, Side
from rulesets.core.participants import figures_of, find, glance_at, participants
from rulesets.core.play import Params

router = Router(tags=["Table"])


class Place(BaseModel):
    who: str = Field(description="A combatant's key, or a side's name.")
    name: str
    side: Side
    score: str
    acting: bool


class Combatant(BaseModel):
    key: str
    name: str
    side: Side
    yours: bool = Field(description="You may act for it.")
    hidden: bool
    sits_out: bool
    done: bool = Field(description="It has ended its turn this round.")
    down: bool | None = Field(description="Null for a sheet that is kept from you.")
    condition: str | None = Field(description="Null if you may not know its numbers.")
    figures: list[Working]


class Table(BaseModel):
    name: str
    round: int = Field(description="0 between fights.")
    nod: bool = Field(description="Players' hits wait for the GM.")
    numbers_shown: bool
    order: list[Place]
    combatants: list[Combatant]
    offers: list[Offers] = Field(description="For each of your own characters.")
    attacks: list[Attack] = Field(description="Those that wait, the oldest first.")
    calls: list[CalledRoll] = Field(description="Those that are open, the oldest first.")
    skills: list[tuple[str, str]] = Field(description="What a GM may call for: key and name.")
    difficulty: Blank | None


def _order(at: LoadedFight) -> Iterator[Place]:
    fight = at.fight
    names = SIDES | {one.id: one.name for one in fight.combatants}
    for place in fight.encounter.order:
        if place.who in names:
            yield Place(
                who=place.who,
                name=names[place.who],
                side=place.side,
                score=place.shown if fight.game.open_scores or at.knows(place.who) else "",
                acting=place.who == fight.encounter.turn,
            )


def _combatant(at: LoadedFight, one: Participant) -> Combatant:
    fight = at.fight
    is_known = at.knows(one.id)
    glance = glance_at(fight, one)
    return Combatant(
        key=one.key,
        name=one.name,
        side=one.side,
        yours=at.plays(one.id),
        hidden=one.hidden,
        sits_out=one.id in fight.encounter.absent,
        done=one.id in fight.encounter.done,
        down=glance.tone == "down" if is_known or one.side == "foes" else None,
        condition=glance.health if is_known else None,
        figures=[working(value) for value in figures_of(fight, one)] if is_known else [],
    )


def _offers(at: LoadedFight, attacker: str, params: Params) -> Offers:
    aim = aim_of(at.fight, attacker, params, weapon=params.text("weapon", limit=400))
    if aim.problem:
        raise BadInput(aim.problem)
    return Offers(
        attacker=aim.attacker.key,
        target=aim.target.key,
        targets=[one.key for one in aim.targets],
        options=blanks(setting.field for setting in aim.settings),
        weapons=[weapon(offer) for offer in aim.offers],
    )


def table_at(request: HttpRequest, id: UUID) -> LoadedFight:
    return load_fight(venue_of(access.to_campaign(request.user, id)))


@router.get("/campaigns/{uuid:id}/table", response=Table, url_name="table")
def read_table(request: HttpRequest, id: UUID) -> Table:
    """The encounter and all that waits for an answer, as far as you may know of them."""
    at = table_at(request, id)
    fight = at.fight
    game = fight.rules.ruleset
    in_view = [one for one in participants(fight).values() if fight.as_gm or not one.hidden]
    own = [one.key for one in in_view if one.id in fight.mine and game.attacks]
    return Table(
        name=fight.encounter.name if fight.as_gm or fight.encounter.round else "",
        round=fight.encounter.round,
        nod=fight.encounter.nod,
        numbers_shown=fight.encounter.numbers_shown,
        order=list(_order(at)),
        combatants=[_combatant(at, one) for one in in_view],
        offers=[_offers(at, key, Params()) for key in own],
        attacks=[attack_of(at, card) for card in waiting_cards(at)],
        calls=[called_roll(card) for card in cards_of(at, open_calls(id))],
        skills=list(fight.game.skills(fight.rules).items()),
        difficulty=blanks([difficulty_field(game)])[0] if game.rolls else None,
    )


def require_plays(at: LoadedFight, key: str) -> None:
    if not at.plays(find(at.fight, key).id):
        raise PermissionDenied


@router.get("/campaigns/{uuid:id}/table/offers", response=Offers, url_name="table-offers")
def read_offers(request: HttpRequest, id: UUID, attacker: str, target: str | None = None) -> Offers:
    """Each weapon's pool and odds against a target. Any further parameter is an option.

    With `weapon`, it gives that one alone, which may be a power that is not usually listed.
    """
    at = table_at(request, id)
    require_plays(at, attacker)
    offers = _offers(at, attacker, Params(dict(request.GET.lists())))
    if target not in (None, offers.target):
        raise BadInput("That is not one of this attacker's targets.")
    return offers
