"""A Force defence on someone else. A Control result of 3 is two tags, so +4."""

import pytest

from rulesets.core import BadInput
from rulesets.core.overruling import RuleRefusal
from tests.rulesets.arena import Arena
from tests.rulesets.fate.attacks.arenas import arena_of, health, officer, party_of, sheet, state
from tests.rulesets.fate.scenes import CAPTAIN, JEDI


def raise_defence(arena, who, **parts):
    arena.do(who, "effect", name="Shield", skill="extra-skill:force/control", defence=1, **parts)
    arena.do(who, "force-will", real="+4")
    arena.do(who, "force-skill", real=1 + parts.get("duration", 0))


def defence_of(arena, attacker, target):
    arena.attack(attacker, target)
    return arena.question.choices[0].pool.shown


def test_an_ally_who_is_given_the_defence_is_harder_to_hit_and_its_maker_is_not():
    arena = party_of(ansa=CAPTAIN, tesh=JEDI)
    foe = officer(arena)
    raise_defence(arena, "tesh")
    note = arena.do("tesh", "force-finish", on="ansa").note
    assert note == "Shield: +4 to defend. The defence is for Ansa."
    assert (defence_of(arena, foe, "ansa"), defence_of(arena, foe, "tesh")) == ("+5", "+2")
    arena.do("ansa", "drop-effect", name="Shield, from Tesh")
    assert defence_of(arena, foe, "ansa") == "+1"


def test_a_given_defence_with_a_duration_ends_by_the_tables_clock_though_its_maker_has_gone():
    arena = party_of(ansa=CAPTAIN, tesh=JEDI)
    arena.move("start")
    raise_defence(arena, "tesh", duration=1)
    arena.do("tesh", "force-finish", on="ansa")
    arena.move("sit-out", who="tesh", out=1)
    held = []
    for _ in range(2):
        arena.move("next-round")
        held.append(len(state(arena).lasting))
    assert held == [1, 0]


def test_only_a_whole_zone_shields_several():
    arena = party_of(ansa=CAPTAIN, tesh=JEDI | {"stunt:unleashed": 1})
    raise_defence(arena, "tesh")
    with pytest.raises(RuleRefusal, match="One target"):
        arena.do("tesh", "force-finish", on=["self", "ansa"])
    with pytest.raises(BadInput, match="left the party"):
        arena.do("tesh", "force-finish", on="gone")
    arena.do("tesh", "drop-effect")
    raise_defence(arena, "tesh", zones=1)
    arena.do("tesh", "force-finish", on=["self", "ansa"])
    assert [state(arena, who).lasting[0].defence for who in ("ansa", "tesh")] == [4, 4]


def test_a_defence_for_someone_with_no_sheet_here_is_noted_on_theirs_by_hand():
    arena = party_of(ansa=CAPTAIN, tesh=JEDI)
    raise_defence(arena, "tesh")
    arena.do("tesh", "force-finish", on="elsewhere")
    arena.do("ansa", "add-defence", name="Shield", defence=4)
    assert (state(arena, "tesh").lasting, defence_of(arena, officer(arena), "ansa")) == ((), "+5")


def test_the_gm_gives_an_npcs_defence_to_a_stat_line_for_this_exchange_and_one_more():
    arena = arena_of(npc=JEDI)
    foe = officer(arena)
    arena.move("start")
    with pytest.raises(BadInput, match="no defence to give"):
        arena.move("force-defence", caster="vex", on=foe)
    raise_defence(arena, "vex", duration=1)
    arena.move("force-defence", caster="vex", on=foe)
    assert (health(arena, foe), state(arena, "vex").casting) == ("Unhurt, Force defence +4", None)
    defences = []
    for _ in range(2):
        arena.move("next-round")
        defences.append(defence_of(arena, "ansa", foe))
    assert defences == ["+6", "+2"]


def test_the_gm_gives_an_npcs_defence_to_another_npc():
    arena = Arena(vex=sheet(JEDI, "Vex", "npc"), orn=sheet(CAPTAIN, "Orn", "npc"))
    for npc in ("vex", "orn"):
        arena.move("add-npc", npc=npc)
    raise_defence(arena, "vex")
    arena.move("force-defence", caster="vex", on="orn")
    assert state(arena, "orn").lasting[0].summary == "+4 to defend (Shield, from Vex)"
    assert state(arena, "vex").lasting == ()


def test_an_effect_of_another_kind_with_the_same_name_leaves_a_defence_running():
    arena = arena_of(JEDI)
    raise_defence(arena, "ansa")
    arena.do("ansa", "force-finish")
    for weapon in (1, 2):
        arena.do("ansa", "effect", defence=0, weapon=weapon, duration=3)
        arena.do("ansa", "force-will", real="+4")
        arena.do("ansa", "force-skill", real="+4")
        arena.do("ansa", "force-finish")
    running = [one.summary for one in state(arena).lasting]
    assert running == ["+4 to defend (Shield)", "Weapon:2 (Shield 2)"]


def test_a_force_defence_adds_neither_to_an_attack_nor_to_the_will_roll_of_an_effect():
    arena = arena_of(JEDI)
    raise_defence(arena, "ansa")
    arena.do("ansa", "force-finish")
    attack = arena.attack("ansa", officer(arena), weapon="extra-skill:force/lightsaber")
    for roll in (attack.declared.roll, arena.do("ansa", "force-will").roll):
        with pytest.raises(BadInput):
            arena.do("ansa", "add-bonus", roll=roll, bonus="defence:Shield")
    dodge = arena.do("ansa", "quick-roll", skill="skill:athletics", real="0").roll
    added = arena.do("ansa", "add-bonus", roll=dodge, bonus="defence:Shield")
    assert added.roll.summary.startswith("Superb (+5)")


def test_only_the_strongest_defence_counts_and_none_outlasts_the_scene():
    arena = arena_of()
    foe = officer(arena)
    for name, amount in (("Ward", 4), ("Shield", 2)):
        arena.do("ansa", "add-defence", name=name, defence=amount)
    assert defence_of(arena, foe, "ansa") == "+5"
    assert [one.name for one in state(arena).in_effect] == ["Ward"]
    arena.do("ansa", "drop-effect", name="Ward")
    assert defence_of(arena, foe, "ansa") == "+3"
    assert "“Shield” ends." in arena.do("ansa", "end-scene").note
    assert defence_of(arena, foe, "ansa") == "+1"


def test_a_stat_line_keeps_the_stronger_defence():
    arena = arena_of(npc=JEDI)
    foe = officer(arena)
    arena.move("edit-foe", foe=foe, force_defence=6)
    raise_defence(arena, "vex")
    arena.move("force-defence", caster="vex", on=foe)
    assert arena.foe(foe)["force_defence"] == 6
