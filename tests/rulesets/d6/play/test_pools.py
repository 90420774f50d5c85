import pytest

from rulesets.core import BadInput
from rulesets.d6.play import PLAY
from tests.rulesets.d6.scenes import Table, person


@pytest.fixture
def table():
    return Table(person({"skill:blaster": "1D+2"}, gear=["weapon:blaster-pistol"]))


def test_wounds_stuns_and_actions_each_come_off_by_name(table):
    table.do("set", wound="wounded")
    table.do("stun")
    table.do("switch", actions=2)
    assert table.code("skill:blaster") == "1D+2"
    named = {"Wounded": "−1D", "Stunned": "−1D", "2 actions this round": "−1D"}
    assert named.items() <= table.working("skill:blaster").items()


def test_a_pool_never_falls_below_nothing(table):
    table.do("switch", actions=9)
    table.do("roll", pool="skill:dodge")
    assert (table.code("skill:dodge"), table.check.total) == ("None", 0)


def test_a_stun_lasts_two_rounds_and_actions_one(table):
    table.do("stun")
    table.do("switch", actions=2)
    table.do("next-round")
    assert table.code("skill:dodge") == "2D"
    table.do("next-round")
    assert table.code("skill:dodge") == "3D"


def test_a_force_point_doubles_before_penalties_and_for_one_round(table):
    table.do("set", wound="wounded-twice")
    table.do("force-point")
    assert table.code("skill:blaster") == "7D+1"
    assert table.code("resist:energy") == "6D"
    assert table.code("damage:blaster-pistol") == "4D"
    table.do("next-round")
    assert table.code("skill:blaster") == "2D+2"
    with pytest.raises(BadInput, match="no Force Points"):
        table.do("force-point")


def test_becoming_sensitive_adds_a_force_point_to_those_left(table):
    table.do("force-point")
    table.build = table.build.with_ranks({"force-attribute:force": 3})
    assert table.code("derived:force-points") == 1


def test_armour_hampers_its_attributes_and_only_the_best_piece_protects():
    table = Table(person(gear=["armour:stormtrooper-armor", "armour:blast-helmet"]))
    pools = ("skill:dodge", "skill:search", "resist:physical", "resist:energy")
    assert [table.code(pool) for pool in pools] == ["2D", "3D", "5D", "4D"]


def test_an_advanced_skill_adds_to_its_prerequisite_and_needs_training():
    table = Table(person({"skill:first-aid": "2D", "advanced-skill:medicine": "1D+1"}))
    assert table.code("skill:first-aid") == "6D+1"
    with pytest.raises(BadInput):
        table.do("roll", pool="advanced-skill:droid-engineering")


@pytest.mark.parametrize(
    ("species", "trait", "pool", "code"),
    [
        ("mon-calamari", "moist-surroundings", "skill:swimming", "4D"),
        ("mon-calamari", "dry-surroundings", "skill:search", "2D"),
        ("sullustan", "known-route", "skill:astrogation", "4D"),
        ("trandoshan", "fine-finger-work", "skill:security", "1D"),
        ("wookiee", "rage", "skill:blaster", "1D"),
        ("wookiee", "climbing-claws", "skill:climbing-jumping", "5D"),
    ],
)
def test_a_species_trait_is_a_reminder_until_it_is_switched_on(species, trait, pool, code):
    table = Table(person(species=species))
    assert trait.replace("-", " ") in table.reminders(pool).lower()
    table.do("situation", situation=f"species-trait:{trait}", on=1)
    assert table.code(pool) == code


def test_rage_adds_to_brawling_damage_and_spares_strength():
    table = Table(person(species="wookiee"))
    table.do("situation", situation="species-trait:rage", on=1)
    assert (table.code("damage:unarmed"), table.code("skill:brawling")) == ("5D", "3D")


def test_traits_with_no_number_are_reminders():
    assert "Great stamina" in Table(person(species="gamorrean")).reminders("skill:stamina")
    assert "Infrared" in Table(person(species="trandoshan")).reminders("skill:search")


def test_an_allys_powers_and_the_tables_modifiers_apply(table):
    table.do("situation", situation="inspired", on=1)
    table.do("modifier-add", name="Smoke", dice="-1d + 1", target="attribute:dexterity")
    table.do("modifier-add", name="Hot pack", dice="+2", target="damage")
    codes = [table.code(p) for p in ("skill:dodge", "skill:con", "damage:blaster-pistol")]
    assert codes == ["2D+2", "4D", "4D+2"]
    table.do("modifier-remove", name="Smoke", target="attribute:dexterity")
    assert table.code("skill:dodge") == "4D"


@pytest.mark.parametrize("dice", ["", "0D", "lots", "31D", "--1D"])
def test_a_modifier_that_is_no_die_code_is_refused(table, dice):
    with pytest.raises(BadInput):
        table.do("modifier-add", dice=dice)


def test_an_attack_uses_range_ammunition_and_offers_damage(table):
    table.do("switch", range="long")
    table.do("attack", weapon="blaster-pistol", real=18)
    assert (table.check.difficulty, table.check.success, table.roll.real) == (18, True, True)
    assert table.state.shots_fired == {"blaster-pistol": 1}
    table.do("roll", **table.check.follow[0].fields)
    assert (table.check.code, table.check.difficulty) == ("4D", None)


def test_an_empty_weapon_must_be_reloaded(table):
    table.do("reload", weapon="blaster-pistol", shots=0)
    with pytest.raises(BadInput, match="empty"):
        table.do("attack", weapon="blaster-pistol")
    table.do("reload", weapon="blaster-pistol")
    assert table.state.shots_fired == {}


def test_a_foes_defence_and_scale_change_the_attack(table):
    table.do("switch", defence=21, foe_scale="walker")
    table.do("attack", weapon="blaster-pistol")
    assert (table.check.difficulty, table.check.code) == (21, "8D+2")
    assert table.code("defence:dodge") == "7D"
    assert "adds 4D" in table.reminders("damage:blaster-pistol")


def test_damage_adds_strength_only_where_the_weapon_does():
    weapons = ["weapon:force-pike", "weapon:lightsaber", "weapon:frag-grenade"]
    table = Table(person({"attribute:strength": "3D+1"}, gear=weapons, play={"wound": "wounded"}))
    pools = ("damage:force-pike", "damage:lightsaber", "damage:frag-grenade:3")
    assert [table.code(pool) for pool in pools] == ["5D+1", "5D", "2D"]


def test_a_specialization_that_names_the_weapon_is_used():
    traits = {"specialization:blaster:Blaster pistols": "2D"}
    table = Table(person(traits, gear=["weapon:heavy-blaster-pistol", "weapon:blaster-rifle"]))
    assert table.code("attack:heavy-blaster-pistol") == "5D"
    assert table.code("attack:blaster-rifle") == "3D"


def test_a_roll_is_charted_with_exact_odds():
    table = Table(person({"skill:con": "1D+1"}))
    table.do("roll", pool="skill:con", difficulty=15, real="6 2 3 3 1")
    shown = PLAY.show_roll(table.roll, None)
    assert table.roll.summary == "16: Success by 1"
    assert shown["chance"] == pytest.approx(0.578832304527)
    assert sum(bar.chance for bar in shown["bars"]) == pytest.approx(1)
    assert sum(bar.chance for bar in shown["bars"] if bar.success) == pytest.approx(0.578832304527)
    assert sum(bar.rolled for bar in shown["bars"]) == 1
    assert "cp" not in shown


@pytest.mark.parametrize(
    ("pool", "difficulty", "options"),
    [("101D", 5, {}), ("3D", None, {}), ("3D", 5, {"wild_one": "x"}), ("3D", 5, {"a": "b"})],
)
def test_odds_refuse_what_they_cannot_answer(pool, difficulty, options):
    with pytest.raises(BadInput):
        PLAY.odds(pool, difficulty, options)
