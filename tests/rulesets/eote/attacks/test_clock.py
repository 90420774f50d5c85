import pytest

from rulesets.core import BadInput
from tests.rulesets.eote.scenes import (
    Party,
    dogfight,
    person,
    play_of,
    pool_of,
    rules_against,
    ship,
    skirmish,
)

BOOST = {"kind": "crew", "subject": "boost-shields", "skill": "mechanics", "real": "2s"}


def test_the_tables_new_round_ends_both_ships_evasion():
    arena = dogfight(speed=3)
    arena.move("start")
    arena.do("pilot", "crew", subject="evasive-maneuvers")
    arena.move("fly", foe="1", way="evading")
    assert (pool_of(arena, "gunner", "1"), pool_of(arena, "1", "ship")) == ("yggrr", "yggrrk")
    arena.move("next-round")
    assert (pool_of(arena, "gunner", "1"), pool_of(arena, "1", "ship")) == ("yggpp", "yggppk")


def test_a_round_ages_the_ship_once_however_many_are_aboard():
    arena = dogfight(effects=[{"kind": "advantage", "rounds": 2}])
    arena.move("start")
    arena.move("next-round")
    assert [effect.rounds for effect in play_of(arena, "ship").effects] == [1]


def test_each_round_gives_a_new_turn_and_the_sheet_cannot():
    arena = skirmish()
    arena.do("me", "turn", step="action")
    arena.move("start")
    for _ in range(2):
        for step in ("action", "maneuver"):
            arena.do("me", "turn", step=step)
        with pytest.raises(BadInput, match="keeps time"):
            arena.do("me", "turn", step="new")
        with pytest.raises(BadInput, match="One action a turn"):
            arena.do("me", "turn", step="action")
        arena.move("next-round")
    assert play_of(arena, "me").strain == 0


def test_a_second_attack_in_a_round_needs_the_gms_leave_and_begins_no_turn():
    arena = skirmish({"talent:side-step": 1})
    arena.move("start")
    arena.do("me", "talent-use", talent="side-step")
    arena.attack("me", real="1f")
    assert rules_against(arena, "me") == ["One action a turn"]
    with arena.overruling("One action a turn"):
        arena.attack("me", real="1f")
    assert play_of(arena, "me").stances == {"side-step": 1}


def test_a_stance_lasts_into_the_next_round_until_its_owner_takes_a_slot():
    arena = skirmish({"talent:side-step": 1})
    rival = arena.add("rival", rating=2, skill=0)
    arena.move("start")
    arena.do("me", "talent-use", talent="side-step")
    arena.move("next-round")
    arena.move("next-turn")
    assert pool_of(arena, rival, "me") == "ggr"
    arena.attack("me", rival, real="1f")
    assert pool_of(arena, rival, "me") == "ggp"


def test_boosted_shields_count_down_once_a_round_whether_or_not_their_engineer_acts():
    arena = dogfight()
    arena.move("start")
    arena.do("gunner", "roll", **BOOST)
    arena.move("next-round")
    arena.do("gunner", "turn", step="action")
    arena.move("next-round")
    assert [effect.rounds for effect in play_of(arena, "ship").effects] == [1]
    arena.move("next-round")
    assert play_of(arena, "ship").effects == ()


def test_defense_bought_with_advantage_ends_with_the_buyers_next_turn():
    arena = skirmish()
    rival = arena.add("rival", rating=2, skill=0)
    arena.move("start")
    arena.attack("me", rival, real="3a")
    arena.amend("attack", "spend", buy="guard-ranged")
    arena.move("next-round")
    arena.do("me", "turn", step="action")
    assert pool_of(arena, rival, "me") == "ggpk"
    arena.move("next-turn")
    assert pool_of(arena, rival, "me") == "ggp"


@pytest.mark.parametrize("action", ["end-encounter", "new-session"])
def test_one_players_ending_leaves_the_shared_ship_and_the_partys_dice_alone(action):
    arena = dogfight(hull_repaired=True, effects=[{"kind": "advantage", "rounds": 2}])
    arena.fight.as_gm = False
    arena.fight.shared = {"waiting": [{"giver": "pilot"}]}
    before = play_of(arena, "ship")
    arena.do("gunner", action)
    assert (play_of(arena, "ship"), len(arena.fight.shared["waiting"])) == (before, 1)
    arena.move("group", name=action)
    assert (play_of(arena, "ship").hull_repaired, play_of(arena, "ship").effects) == (False, ())


def test_someone_alone_ends_the_encounter_for_their_ship_too():
    party = Party(me=person(), ship=ship(hull_repaired=True))
    party.do("end-encounter")
    assert not party.state_of("ship")["hull_repaired"]


def test_someone_who_sits_out_the_end_has_a_fresh_turn_in_the_next_encounter():
    arena = skirmish({"talent:side-step": 1})
    arena.move("start")
    arena.do("me", "talent-use", talent="side-step")
    arena.attack("me", real="1f")
    arena.move("sit-out", who="me", out=1)
    arena.move("group", name="end-encounter")
    arena.move("sit-out", who="me", out=0)
    arena.move("start")
    assert rules_against(arena, "me") == []
    assert play_of(arena, "me").stances == {}


def guarded(arena):
    arena.attack("me", real="3a")
    arena.amend("attack", "spend", buy="guard-ranged")
    return arena.add("rival", rating=2, skill=0)


def test_with_no_encounter_bought_defense_ends_with_the_next_turns_action():
    arena = skirmish()
    rival = guarded(arena)
    assert pool_of(arena, rival, "me") == "ggpk"
    arena.attack("me", real="1f")
    assert pool_of(arena, rival, "me") == "ggp"


def test_bought_defense_ends_with_done_even_in_the_rounds_last_slot():
    arena = skirmish()
    arena.move("start")
    rival = guarded(arena)
    arena.move("score", who="me", successes=0)
    for who in ("pal", rival):
        arena.move("score", who=who, successes=5)
    arena.move("next-round")
    for _ in range(2):
        arena.move("next-turn")
    assert pool_of(arena, rival, "me") == "ggpk"
    arena.move("done", who="me")
    assert (pool_of(arena, rival, "me"), arena.fight.encounter.turn) == ("ggp", "me")


def test_master_pilot_turns_a_maneuver_and_two_strain_into_a_second_action():
    arena = skirmish({"talent:master-pilot": 1})
    arena.move("start")
    arena.attack("me", real="1f")
    arena.do("me", "talent-use", talent="master-pilot")
    arena.attack("me", real="1f")
    state = play_of(arena, "me")
    assert (state.strain, state.turn.maneuvers) == (2, 1)
    assert rules_against(arena, "me") == ["One action a turn"]
