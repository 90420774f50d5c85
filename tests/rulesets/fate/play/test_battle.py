from contextlib import suppress
from random import Random

import pytest

from rulesets.core import BadInput
from rulesets.fate import RULESET
from tests.rulesets.fate.scenes import CAPTAIN, GENERAL, JEDI, SPY, Seat


def at_war(stunts=(), **enemy):
    seat = Seat(GENERAL | dict.fromkeys(stunts, 1))
    seat.do("add-zone", name="High orbit", text="Debris field")
    seat.do("field-army", zone=1)
    seat.do("add-army", name="Empire", zone=1, fleets=1, troops=3, morale=1, **enemy)
    return seat


def token(seat, side, kind):
    battle = seat.battle
    return next(t for t in battle.tokens if (battle.army_of(t).side, t.kind) == (side, kind))


def attack(seat, real, ours="capital", theirs="capital"):
    seat.do("attack", attacker=token(seat, 0, ours).id, target=token(seat, 1, theirs).id, real=real)


def test_an_army_fields_one_token_of_each_allowed_kind_and_its_further_ones():
    seat = Seat(GENERAL | {"stunt:additional-forces": 2})
    seat.do("field-army", kinds=["capital", "fighters"], further=["fighters", "armour"])
    names = [token.name for token in seat.battle.tokens]
    assert names == ["Capital ships", "Fighters", "Fighters 2", "Capital ships 2"]
    assert seat.battle.armies[0].boxes == 3
    with pytest.raises(BadInput, match="already"):
        seat.do("field-army")
    seat.do("add-army", name="Horde", numbers=7)
    assert len(seat.battle.tokens) == 4 + 6


def test_each_shift_of_generals_ignores_or_creates_an_aspect():
    seat = at_war(["stunt:know-the-people"])
    army = seat.battle.armies[0].id
    seat.do("plan", army=army, real="-2")
    seat.do("add-bonus", bonus="stunt:know-the-people#0")
    seat.do("spend-plan", army=army, aspect=seat.battle.aspects[0].id)
    seat.do("spend-plan", army=army, text="Pincer")
    assert [(a.text, a.ignored_by) for a in seat.battle.aspects] == [
        ("Debris field", (army,)),
        ("Pincer", ()),
    ]
    for action in ("spend-plan", "plan", "invoke"):
        with pytest.raises(BadInput):
            seat.do(action, army=army, aspect="Never runs")


def test_ships_fight_with_fleets_and_ground_forces_with_troops():
    seat = at_war()
    attack(seat, "0 / 0", theirs="infantry")
    assert (seat.check.terms, seat.check.against) == ((("Fleets", 2),), 3)
    with pytest.raises(BadInput, match="Attack first"):
        seat.do("fear")


def test_fear_adds_to_the_hit():
    seat = at_war()
    attack(seat, "0 / 0")
    seat.do("fear", real="1 / 0")
    seat.do("deal")
    assert token(seat, 1, "capital").stress == (2,)


def test_a_token_that_no_box_can_save_is_routed():
    seat = at_war()
    attack(seat, "2 / 0")
    seat.do("deal")
    assert token(seat, 1, "capital").routed
    with pytest.raises(BadInput, match="routed"):
        attack(seat, "0 / 0")


def test_the_unshakable_take_no_fear():
    seat = at_war(unshakable=1)
    attack(seat, "0 / 0")
    with pytest.raises(BadInput, match="Unshakable"):
        seat.do("fear")


def test_fighter_support_guards_capital_ships_from_fighters_in_the_same_zone():
    seat = at_war(fighter_support=1)
    against = []
    for ours in ("fighters", "capital"):
        attack(seat, "-4 / 0", ours)
        against.append(seat.check.against)
    seat.do("set-token", token=token(seat, 1, "fighters").id, zone=0)
    attack(seat, "-4 / 0", "fighters")
    assert [*against, seat.check.against] == [3, 1, 1]


def test_removing_a_zone_keeps_its_tokens_and_removing_an_army_ends_its_clash():
    seat = at_war()
    attack(seat, "0 / 0")
    seat.do("remove-piece", piece=1)
    assert ({token.zone for token in seat.battle.tokens}, seat.battle.aspects) == ({0}, ())
    seat.do("remove-piece", piece=seat.battle.armies[1].id)
    assert (len(seat.battle.tokens), seat.battle.clash) == (4, None)


def test_the_board_says_when_it_is_full():
    seat = Seat(GENERAL)
    for number in range(12):
        seat.do("add-zone", name=f"Zone {number}")
    with pytest.raises(BadInput, match="room for 12 zones"):
        seat.do("add-zone", name="One more")


def test_any_run_of_taps_is_done_or_refused_and_every_panel_still_draws():
    rng = Random(7)
    stunts = ("unleashed", "sorcery", "backup-base", "police-state")
    seat = Seat(CAPTAIN | JEDI | GENERAL | SPY | {f"stunt:{key}": 1 for key in stunts})
    numbers = ["by", "shifts", "box", "weapon", "portion", "army", "token", "piece", "attacker"]
    words = {
        "track": ["physical", "extra:force", "extra:spies", "extra:spies/backup"],
        "slot": ["self/mild", "extra:spies/mild"],
        "text": ["Smoke", "Never runs", ""],
        "name": ["Smoke", "x" * 200],
        "aspect": ["Smoke", "Never runs", "1"],
        "price": ["drained", "dark-side"],
        "event": ["found", "promoted", "restored"],
        "on": ["0", "1"],
        "target": [str(n) for n in range(20)],
    } | {name: ["-1", "1", "2", "3", "7"] for name in numbers}
    done = set()
    for _ in range(600):
        action = rng.choice(list(RULESET.play.actions))
        with suppress(BadInput):
            seat.do(action, **{k: rng.choice(v) for k, v in words.items() if rng.random() < 0.8})
            done.add(action)
            assert seat.panel(rng.choice(["play", "skills", "extras", "force", "battle"]))
            assert seat.scene.roll is None or seat.shown["bars"]
    assert len(done) > 25
