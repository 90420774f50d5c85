"""Attacks by and on ships, and across scales."""

import pytest

from rulesets.core import BadInput
from tests.rulesets.d6.scenes import D6Arena, person, starship

TIE = "1"
LASERS = "gun:Laser cannons"


def dogfight(ship=None, **rest):
    """Ace flies better, and Gunner shoots better."""
    arena = D6Arena(
        gunner=person({"skill:starship-gunnery": "2D"}, gear=["weapon:blaster-pistol"]),
        ace=person({"skill:starfighter-piloting": "2D"}),
        ship=ship or starship("x-wing", play={"shields_up": True}),
        **rest,
    )
    arena.stock("tie-fighter")
    arena.move("start")
    return arena


def test_a_gunner_fires_from_their_own_sheet_with_fire_control():
    arena = dogfight()
    offer = arena.offers("gunner", TIE)[LASERS]
    assert (offer.aboard, offer.pool.shown) == (True, "8D")
    arena.attack("gunner", TIE, weapon=LASERS, real=25)
    assert arena.pools["dodge"] == "7D"
    arena.rolls(25)
    assert arena.pools == {"roll": "6D"}
    assert (arena.rolls(20, 7).verdict, arena.health(TIE)) == ("Severely damaged",) * 2


def test_the_pilot_evades_and_rolls_the_hull_and_only_the_ship_is_harmed():
    arena = dogfight()
    arena.attack(TIE, "ship", real=24)
    assert (arena.question.who, arena.pools["evade"]) == ("ace", "7D")
    arena.rolls(20, 19)
    assert (arena.question.who, arena.pools) == ("ace", {"roll": "5D"})
    assert arena.rolls(10).verdict == "Heavily damaged"
    assert (arena.health("ship"), arena.health("ace")) == ("Heavily damaged", "Healthy")
    assert arena.last.rows[-1].label == "System hit"
    assert arena.amend("defend", "spend-cp", real=5).verdict == "Evaded"
    assert arena.last.rows[1].note == "7D and 1 CP"
    assert (arena.health("ship"), arena.state("ace").reactions) == ("Undamaged", {"evade": 25})


def test_the_helm_goes_to_whoever_took_it_then_the_owner_and_never_to_the_fallen():
    def pilot(arena):
        arena.attack(TIE, "ship", real=24)
        return arena.question.who

    assert pilot(dogfight(pilots={"ship": "gunner"})) == "gunner"
    arena = dogfight(pilots={"ship": "ace"})
    arena.do("gunner", "ship-set", helm=1)
    assert pilot(arena) == "gunner"
    arena.do("gunner", "set", unconscious=1)
    assert pilot(arena) == "ace"
    arena.move("sit-out", who="ace", out=1)
    assert pilot(arena) == TIE  # nobody evades, so the damage is next
    arena.rolls(10)
    assert arena.question.who == "ship"


def test_someone_aboard_another_ship_does_not_fly_this_one():
    arena = dogfight(tug=starship("yt-1300"))
    arena.do("ace", "switch", ship="tug")
    arena.attack(TIE, "ship", real=24)
    assert arena.question.who == "gunner"
    assert "gun:Laser cannon" in arena.offers("ace", TIE)


def test_a_ship_attacks_as_itself_with_its_pilots_gunnery_and_no_cp():
    arena = dogfight()
    assert arena.offers("ship", TIE)[LASERS].pool.shown == "6D"
    arena.attack("ship", TIE, real=5)
    with pytest.raises(BadInput, match="cannot be spent"):
        arena.amend("attack", "spend-cp")


def test_a_destroyed_ship_fires_nothing():
    arena = dogfight(starship("x-wing", play={"damage": "destroyed"}))
    with pytest.raises(BadInput, match="destroyed"):
        arena.attack("gunner", TIE, weapon=LASERS)


def test_an_npc_fires_its_own_ships_guns_and_flies_it_but_not_the_partys():
    villain = person(kind="npc")
    arena = dogfight(
        villain=villain, thug=villain, tug=starship("yt-1300"), pilots={"tug": "villain"}
    )
    arena.npc("villain")
    arena.npc("thug")
    assert [key for key in arena.offers("villain", "ship") if "gun" in key] == ["gun:Laser cannon"]
    assert list(arena.offers("thug", "ship")) == ["weapon:unarmed"]
    arena.attack("gunner", "tug", weapon=LASERS, real=20)
    assert arena.question.who == "villain"


def test_the_smaller_side_hits_and_dodges_and_the_larger_hurts_and_holds():
    arena = dogfight()
    walker = arena.stock("at-st")
    assert arena.offers("gunner", walker)["weapon:blaster-pistol"].pool.shown == "7D"
    arena.attack("gunner", walker, real=30)
    arena.rolls(10, 14)
    assert arena.pools == {"roll": "7D"}

    arena.attack(walker, "gunner", real=20)
    assert arena.pools["dodge"] == "6D"
    arena.rolls(10)
    assert arena.pools == {"roll": "8D"}

    arena.attack("ace", walker, weapon=LASERS, real=30)
    assert arena.pools == {"roll": "8D"}
    arena.attack(walker, "ship", real=30)
    arena.rolls(10, 14)
    assert arena.pools == {"roll": "7D"}


def test_an_at_sts_4d_blasters_hit_a_snowspeeder_for_6d_against_3d():
    arena = dogfight()
    speeder = arena.add("ship", hull="3D", dodge="0D", scale=2)
    arena.attack(arena.stock("at-st"), speeder, real=20)
    assert arena.pools == {"roll": "6D"}
    arena.rolls(20)
    assert arena.pools == {"roll": "3D"}


def test_ionised_controls_cost_a_die_for_two_of_the_tables_rounds_but_not_on_the_hull():
    arena = dogfight(starship("z-95", play={"shields_lost": 1}))
    assert arena.hit("ship", damage=10, real=10).stage == "answer"
    assert arena.rolls(10).verdict == "Controls ionised"
    for _ in range(2):
        offer = arena.offers("gunner", TIE)["gun:Triple blasters"]
        assert (offer.pool.shown, offer.hint.split(" · ")[0]) == ("5D", "Damage 2D")
        assert arena.fight.game.figures(arena.fight, arena.builds["ship"], "ship")[2].shown == "4D"
        arena.move("next-round")
    assert arena.health("ship") == "Undamaged"


def test_between_fights_a_ship_ends_its_own_rounds_and_not_once_for_each_of_its_crew():
    arena = D6Arena(ace=person(), ship=starship("z-95", play={"ionised": [2]}))
    arena.do("ace", "next-round")
    assert arena.state("ship").ionised == (2,)
    arena.do("ace", "ship-next-round")
    arena.do("ship", "ship-next-round")
    with pytest.raises(BadInput, match="Nothing is wearing off"):
        arena.do("ace", "ship-next-round")
