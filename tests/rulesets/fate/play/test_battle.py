from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from rulesets.core import BadInput
from rulesets.fate import RULESET
from tests.rulesets.arena import Arena
from tests.rulesets.fate.scenes import CAPTAIN, GENERAL, JEDI, SPY, FateDriver


def at_war(stunts=(), **enemy):
    driver = FateDriver(GENERAL | dict.fromkeys(stunts, 1))
    driver.do("add-zone", name="High orbit", text="Debris field")
    driver.do("field-army", zone=1)
    driver.do("add-army", name="Empire", zone=1, fleets=1, troops=3, morale=1, **enemy)
    return driver


def token(driver, side, kind):
    battle = driver.battle
    return next(t for t in battle.tokens if (battle.army_of(t).side, t.kind) == (side, kind))


def attack(driver, real, ours="capital", theirs="capital"):
    driver.do(
        "attack", attacker=token(driver, 0, ours).id, target=token(driver, 1, theirs).id, real=real
    )


def test_an_army_fields_one_token_of_each_allowed_kind_and_its_further_ones():
    driver = FateDriver(GENERAL | {"stunt:additional-forces": 2})
    driver.do("field-army", kinds=["capital", "fighters"], further=["fighters", "armour"])
    names = [token.name for token in driver.battle.tokens]
    assert names == ["Capital ships", "Fighters", "Fighters 2", "Capital ships 2"]
    assert driver.battle.armies[0].boxes == 3
    with pytest.raises(BadInput, match="already"):
        driver.do("field-army")
    driver.do("add-army", name="Horde", numbers=7)
    assert len(driver.battle.tokens) == 4 + 6


def test_each_shift_of_generals_ignores_or_creates_an_aspect():
    driver = at_war(["stunt:know-the-people"])
    army = driver.battle.armies[0].id
    driver.do("plan", army=army, real="-2")
    driver.do("add-bonus", bonus="stunt:know-the-people#0")
    driver.do("spend-plan", army=army, aspect=driver.battle.aspects[0].id)
    driver.do("spend-plan", army=army, text="Pincer")
    assert [(a.text, a.ignored_by) for a in driver.battle.aspects] == [
        ("Debris field", (army,)),
        ("Pincer", ()),
    ]
    for action in ("spend-plan", "plan", "invoke"):
        with pytest.raises(BadInput):
            driver.do(action, army=army, aspect="Never runs")


def test_ships_fight_with_fleets_and_ground_forces_with_troops():
    driver = at_war()
    attack(driver, "0 / 0", theirs="infantry")
    assert (driver.check.terms, driver.check.against) == ((("Fleets", 2),), 3)
    with pytest.raises(BadInput, match="Attack first"):
        driver.do("fear")


def test_fear_adds_to_the_hit():
    driver = at_war()
    attack(driver, "0 / 0")
    driver.do("fear", real="1 / 0")
    driver.do("deal")
    assert token(driver, 1, "capital").stress == (2,)


def test_a_token_that_no_box_can_save_is_routed():
    driver = at_war()
    attack(driver, "2 / 0")
    driver.do("deal")
    assert token(driver, 1, "capital").routed
    with pytest.raises(BadInput, match="routed"):
        attack(driver, "0 / 0")


def test_the_unshakable_take_no_fear():
    driver = at_war(unshakable=1)
    attack(driver, "0 / 0")
    with pytest.raises(BadInput, match="Unshakable"):
        driver.do("fear")


def test_fighter_support_guards_capital_ships_from_fighters_in_the_same_zone():
    driver = at_war(fighter_support=1)
    against = []
    for ours in ("fighters", "capital"):
        attack(driver, "-4 / 0", ours)
        against.append(driver.check.against)
    driver.do("set-token", token=token(driver, 1, "fighters").id, zone=0)
    attack(driver, "-4 / 0", "fighters")
    assert [*against, driver.check.against] == [3, 1, 1]


def test_removing_a_zone_keeps_its_tokens_and_removing_an_army_ends_its_clash():
    driver = at_war()
    attack(driver, "0 / 0")
    driver.do("remove-piece", piece=1)
    assert ({token.zone for token in driver.battle.tokens}, driver.battle.aspects) == ({0}, ())
    driver.do("remove-piece", piece=driver.battle.armies[1].id)
    assert (len(driver.battle.tokens), driver.battle.clash) == (4, None)


def test_the_board_says_when_it_is_full():
    driver = FateDriver(GENERAL)
    for number in range(12):
        driver.do("add-zone", name=f"Zone {number}")
    with pytest.raises(BadInput, match="room for 12 zones"):
        driver.do("add-zone", name="One more")


def test_any_run_of_taps_is_done_or_refused_and_every_panel_still_draws():
    rng = Random(7)
    stunts = ("unleashed", "sorcery", "backup-base", "police-state")
    driver = FateDriver(CAPTAIN | JEDI | GENERAL | SPY | {f"stunt:{key}": 1 for key in stunts})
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
            driver.do(action, **{k: rng.choice(v) for k, v in words.items() if rng.random() < 0.8})
            done.add(action)
            assert driver.panel(rng.choice(["play", "skills", "extras", "force", "battle"]))
            assert driver.roll is None or driver.shown.bars
    assert len(done) > 25


def test_a_fielded_army_gains_what_an_advance_gives_and_keeps_what_was_set_by_hand():
    driver = at_war()
    driver.do("set-army", army=driver.battle.armies[0].id, fleets=1)
    advance = {"extra-skill:army/fleets": 3, "extra-skill:army/numbers": 3}
    advance |= {"stunt:unshakable": 1, "stunt:additional-forces": 1}
    driver.build = FateDriver(GENERAL | advance).build
    for _ in range(2):  # as it is read, and again once that has been stored
        army = driver.battle.armies[0]
        assert (army.fleets, army.boxes, army.unshakable) == (2, 4, True)
        ours = [(one.name, one.zone) for one in driver.battle.tokens if one.army == army.id]
        assert ours[4:] == [("Capital ships 2", 0)]
        driver.do("add-zone", name="Elsewhere")


def table_at_war():
    """Ansa's capital ships are token 2, with Fleets +2, and the Empire's are 4, with +1."""
    arena = Arena(ansa=replace(FateDriver(GENERAL).build, name="Ansa"))
    arena.do("ansa", "field-army", kinds=["capital"])
    arena.move("add-army", name="Empire", kinds=["capital", "fighters"], fleets=1, numbers=3)
    return arena


def boards(arena):
    """The board as the GM's table shows it, and as Ansa's player's sheet does."""
    scene = replace(arena.fight.scene("ansa"), as_gm=False)
    return RULESET.encounter.panel(arena.fight).board, RULESET.play.panel(scene, "battle")


def as_player(arena, action, **fields):
    arena.fight.as_gm = False
    try:
        return arena.do("ansa", action, **fields)
    finally:
        arena.fight.as_gm = True


def test_the_table_meets_an_armys_advance_before_its_commander_acts():
    arena = table_at_war()
    arena.fight.builds = {"ansa": FateDriver(GENERAL | {"extra-skill:army/fleets": 4}).build}
    assert boards(arena)[0].aim.check.against == 4


def test_a_gms_aim_never_replaces_a_players():
    arena = table_at_war()
    as_player(arena, "aim", attacker=2, target=5)
    arena.move("aim", attacker=5)
    arena.do("ansa", "aim", attacker=4, target=2)  # the GM, on the player's sheet
    arena.move("add-aspect", text="Smoke")
    table, sheet = boards(arena)
    assert [(one.aim.attacker, one.aim.target) for one in (table, sheet)] == [(5, 2), (2, 5)]


def test_a_gms_attack_leaves_a_players_open_to_an_invoke_and_each_deals_their_own():
    arena = table_at_war()
    missed = as_player(arena, "attack", attacker=2, target=4, real="-1 / 0").roll
    arena.move("attack", attacker=4, target=2, real="+3 / 0")
    as_player(arena, "invoke", roll=missed, aspect="Never runs")
    table, sheet = boards(arena)
    assert [one.waits_for for one in table.clashes] == ["", "Ansa"]
    assert [one.may_finish for one in sheet.clashes] == [False, True]
    with pytest.raises(BadInput, match="GM’s to finish"):
        as_player(arena, "deal", whose="table")
    arena.move("fear", real="+1 / 0")
    arena.move("deal")
    assert arena.fight.lines[-1].text == "Capital ships of Army: 3 stress, in box 3."
    assert as_player(arena, "deal").note == "Capital ships of Empire: 2 stress, in box 2."


def test_a_hit_on_a_token_that_has_since_been_routed_marks_nothing():
    arena = table_at_war()
    as_player(arena, "attack", attacker=2, target=4, real="0 / 0")
    arena.move("set-token", token=4, routed=1)
    assert as_player(arena, "deal").note == "Capital ships of Empire: already routed."


def test_a_players_plan_is_not_offered_at_the_table():
    table, sheet = boards(table_at_war())
    assert [card.planner for card in table.armies] == ["Ansa", ""]
    assert [card.planner for card in sheet.armies] == ["", ""]
