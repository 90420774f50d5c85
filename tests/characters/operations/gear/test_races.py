"""Things change hands at the same moment, on connections of their own."""

from functools import partial

import pytest

from characters.operations import giving, looting, transfers, undoing
from characters.operations.looting import Haul
from characters.queries.audit import audit
from rulesets.core import BadInput
from rulesets.core.gear.moves import STASH
from tests.characters.operations.test_races import race, refused
from tests.characters.views.stash.crew import MEDPAC, Crew, id_of


@pytest.fixture
def crew(transactional_db):
    yield Crew("d6")
    assert audit()[1] == []


def giving_of(crew, user, source, target, **goods):
    return partial(giving.give, crew.venue(user), id_of(source), id_of(target), **goods)


def medpacs(crew, *holders):
    return [crew.has(holder)[0].get("Medpac", 0) for holder in holders]


def test_two_players_grabbing_the_last_medpac_get_one(crew):
    crew.stock(STASH, MEDPAC)
    results = race(
        giving_of(crew, crew.player, STASH, crew.ansa, item="Medpac"),
        giving_of(crew, crew.fellow, STASH, crew.brin, item="Medpac"),
    )
    assert sorted(medpacs(crew, crew.ansa, crew.brin, STASH)) == [0, 0, 1]
    (refusal,) = [result for result in results if isinstance(result, BadInput)]
    assert str(refusal).endswith(crew.latest.note)


def test_crossed_gifts_all_arrive(crew):
    for one in (crew.ansa, crew.brin):
        crew.stock(one, credits=100)
    there = giving_of(crew, crew.player, crew.ansa, crew.brin, credits=10)
    back = giving_of(crew, crew.fellow, crew.brin, crew.ansa, credits=1)
    assert not refused(race(there, back, there, back, there, back))
    assert (crew.has(crew.ansa)[1], crew.has(crew.brin)[1]) == (73, 127)


def test_a_gift_is_either_undone_or_given_onward(crew):
    crew.stock(crew.ansa, MEDPAC)
    gift = crew.give(crew.player, crew.ansa, crew.brin, item="Medpac")
    results = race(
        partial(transfers.undo, crew.venue(crew.player), gift.pk),
        giving_of(crew, crew.fellow, crew.brin, STASH, item="Medpac"),
    )
    assert refused(results) == 1
    assert medpacs(crew, crew.ansa, crew.brin, STASH) in ([1, 0, 0], [0, 0, 1])


def test_undos_from_both_histories_move_it_back_once(crew):
    crew.stock(crew.ansa, MEDPAC)
    crew.stock(crew.brin, MEDPAC)
    gift = crew.give(crew.player, crew.ansa, crew.brin, item="Medpac")
    undos = [
        partial(undoing.undo_and_report, crew.access_to(entry.character, crew.gm), entry.sequence)
        for entry in gift.entries.all()
    ]
    assert sorted(undone.already for undone in race(*undos)) == [False, True]
    assert medpacs(crew, crew.ansa, crew.brin) == [1, 1]


def test_one_rifle_is_looted_once(crew):
    stock = crew.game.encounter.adversaries(crew.game.rules())
    crew.move(
        "add-adversary", adversary=next(one.id for one in stock if one.name == "Stormtrooper")
    )
    crew.move("edit-foe", foe="1", level=5)
    loot = partial(looting.loot, crew.gm_access, [Haul("1", {"Blaster rifle": 1})], STASH)
    assert refused(race(loot, loot, loot)) == 2
    assert crew.has() == ({"Blaster rifle": 1}, 0)
