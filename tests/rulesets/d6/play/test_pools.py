import pytest

from rulesets.core import BadInput
from rulesets.d6.play import PLAY
from tests.rulesets.d6.scenes import D6Driver, person


@pytest.fixture
def driver():
    return D6Driver(person({"skill:blaster": "1D+2"}, gear=["weapon:blaster-pistol"]))


def test_wounds_stuns_and_actions_each_come_off_by_name(driver):
    driver.do("set", wound="wounded")
    driver.do("stun")
    driver.do("switch", actions=2)
    assert driver.code("skill:blaster") == "1D+2"
    named = {"Wounded": "−1D", "Stunned": "−1D", "2 actions this round": "−1D"}
    assert named.items() <= driver.working("skill:blaster").items()


def test_a_pool_never_falls_below_nothing(driver):
    driver.do("switch", actions=9)
    driver.do("roll", pool="skill:dodge")
    assert (driver.code("skill:dodge"), driver.check.total) == ("0D", 0)


def test_a_stun_lasts_two_rounds_and_actions_one(driver):
    driver.do("stun")
    driver.do("switch", actions=2)
    driver.do("next-round")
    assert driver.code("skill:dodge") == "2D"
    driver.do("next-round")
    assert driver.code("skill:dodge") == "3D"


def test_a_force_point_doubles_before_penalties_and_for_one_round(driver):
    driver.do("set", wound="wounded-twice")
    driver.do("force-point")
    assert driver.code("skill:blaster") == "7D+1"
    assert driver.code("resist:energy") == "6D"
    assert driver.code("damage:blaster-pistol") == "4D"
    driver.do("next-round")
    assert driver.code("skill:blaster") == "2D+2"
    with pytest.raises(BadInput, match="no Force Points"):
        driver.do("force-point")


def test_becoming_sensitive_adds_a_force_point_to_those_left(driver):
    driver.do("force-point")
    driver.build = driver.build.with_ranks({"force-attribute:force": 3})
    assert driver.code("derived:force-points") == 1


def test_armour_hampers_its_attributes_and_only_the_best_piece_protects():
    driver = D6Driver(person(gear=["armour:stormtrooper-armor", "armour:blast-helmet"]))
    pools = ("skill:dodge", "skill:search", "resist:physical", "resist:energy")
    assert [driver.code(pool) for pool in pools] == ["2D", "3D", "5D", "4D"]


def test_an_advanced_skill_adds_to_its_prerequisite_and_needs_training():
    driver = D6Driver(person({"skill:first-aid": "2D", "advanced-skill:medicine": "1D+1"}))
    assert driver.code("skill:first-aid") == "6D+1"
    with pytest.raises(BadInput):
        driver.do("roll", pool="advanced-skill:droid-engineering")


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
    driver = D6Driver(person(species=species))
    assert trait.replace("-", " ") in driver.reminders(pool).lower()
    driver.do("situation", situation=f"species-trait:{trait}", on=1)
    assert driver.code(pool) == code


def test_rage_adds_to_brawling_damage_and_spares_strength():
    driver = D6Driver(person(species="wookiee"))
    driver.do("situation", situation="species-trait:rage", on=1)
    assert (driver.code("damage:unarmed"), driver.code("skill:brawling")) == ("5D", "3D")


def test_traits_with_no_number_are_reminders():
    assert "Great stamina" in D6Driver(person(species="gamorrean")).reminders("skill:stamina")
    assert "Infrared" in D6Driver(person(species="trandoshan")).reminders("skill:search")


def test_an_allys_powers_and_the_tables_modifiers_apply(driver):
    driver.do("situation", situation="inspired", on=1)
    driver.do("modifier-add", name="Smoke", dice="-1d + 1", target="attribute:dexterity")
    driver.do("modifier-add", name="Hot pack", dice="+2", target="damage")
    codes = [driver.code(p) for p in ("skill:dodge", "skill:con", "damage:blaster-pistol")]
    assert codes == ["2D+2", "4D", "4D+2"]
    driver.do("modifier-remove", name="Smoke", target="attribute:dexterity")
    assert driver.code("skill:dodge") == "4D"


@pytest.mark.parametrize("dice", ["", "0D", "lots", "31D", "--1D"])
def test_a_modifier_that_is_no_die_code_is_refused(driver, dice):
    with pytest.raises(BadInput):
        driver.do("modifier-add", dice=dice)


def test_an_attack_uses_range_ammunition_and_offers_damage(driver):
    driver.do("switch", range="long")
    driver.do("attack", weapon="blaster-pistol", real=18)
    assert (driver.check.difficulty, driver.check.success, driver.roll.real) == (18, True, True)
    assert driver.state.shots_fired == {"blaster-pistol": 1}
    driver.do("roll", **driver.check.follow[0].fields)
    assert (driver.check.code, driver.check.difficulty) == ("4D", None)


def test_an_empty_weapon_must_be_reloaded(driver):
    driver.do("reload", weapon="blaster-pistol", shots=0)
    with pytest.raises(BadInput, match="empty"):
        driver.do("attack", weapon="blaster-pistol")
    driver.do("reload", weapon="blaster-pistol")
    assert driver.state.shots_fired == {}


def test_a_foes_defence_and_scale_change_the_attack(driver):
    driver.do("switch", defence=21, foe_scale="walker")
    driver.do("attack", weapon="blaster-pistol")
    assert (driver.check.difficulty, driver.check.code) == (21, "8D+2")
    assert driver.code("defence:dodge") == "7D"
    assert "adds 4D" in driver.reminders("damage:blaster-pistol")


def test_damage_adds_strength_only_where_the_weapon_does():
    weapons = ["weapon:force-pike", "weapon:lightsaber", "weapon:frag-grenade"]
    driver = D6Driver(
        person({"attribute:strength": "3D+1"}, gear=weapons, play={"wound": "wounded"})
    )
    pools = ("damage:force-pike", "damage:lightsaber", "damage:frag-grenade:3")
    assert [driver.code(pool) for pool in pools] == ["5D+1", "5D", "2D"]


def test_a_specialization_that_names_the_weapon_is_used():
    traits = {"specialization:blaster:Blaster pistols": "2D"}
    driver = D6Driver(person(traits, gear=["weapon:heavy-blaster-pistol", "weapon:blaster-rifle"]))
    assert driver.code("attack:heavy-blaster-pistol") == "5D"
    assert driver.code("attack:blaster-rifle") == "3D"


def test_a_roll_is_charted_with_exact_odds():
    driver = D6Driver(person({"skill:con": "1D+1"}))
    driver.do("roll", pool="skill:con", difficulty=15, real="6 2 3 3 1")
    shown = PLAY.show_roll(driver.roll, None)
    assert driver.roll.summary == "16: Success by 1"
    assert shown["chance"] == pytest.approx(0.578832304527)
    assert sum(bar.chance for bar in shown["bars"]) == pytest.approx(1)
    assert sum(bar.chance for bar in shown["bars"] if bar.success) == pytest.approx(0.578832304527)
    assert sum(bar.rolled for bar in shown["bars"]) == 1
    assert shown["cp"] is None


@pytest.mark.parametrize(
    ("pool", "difficulty", "options"),
    [("101D", 5, {}), ("3D", None, {}), ("3D", 5, {"wild_one": "x"}), ("3D", 5, {"a": "b"})],
)
def test_odds_refuse_what_they_cannot_answer(pool, difficulty, options):
    with pytest.raises(BadInput):
        PLAY.odds(pool, difficulty, options)


def test_a_specialization_needs_all_its_words_in_the_name_but_not_side_by_side():
    traits = {"specialization:blaster:Heavy pistol": "2D"}
    gear = ["weapon:heavy-blaster-pistol", "weapon:blaster-pistol"]
    driver = D6Driver(person(traits, gear=gear))
    assert driver.code("attack:heavy-blaster-pistol") == "5D"
    assert driver.code("attack:blaster-pistol") == "3D"
