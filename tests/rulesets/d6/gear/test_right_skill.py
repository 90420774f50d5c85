"""The skill or specialization that a weapon or a ship is rolled with, and choosing another."""

from dataclasses import replace

import pytest

from rulesets.core import BadInput, Item
from rulesets.core.gear.pieces import pieces
from rulesets.d6.printing import sheet
from tests.rulesets.d6.people import D6
from tests.rulesets.d6.scenes import D6Arena, D6Driver, person, starship

HEAVY = "weapon:heavy-blaster-pistol"
PLAIN = "weapon:blaster-pistol"
PISTOLS = "specialization:blaster:Heavy pistol"
YT_1300 = "specialization:space-transports:YT-1300 transports"
# Over 3D attributes: Blaster 7D+1 and 9D, and Space Transports 8D and 10D.
GUNSLINGER = {"skill:blaster": "4D+1", PISTOLS: "6D"}
PILOT = {"skill:space-transports": "5D", YT_1300: "7D"}


def gunslinger(more=(), gear=(HEAVY, PLAIN)):
    return D6Driver(person(GUNSLINGER | dict(more), gear))


def without(driver, trait):
    driver.build = driver.build.with_ranks({trait: 0})


def test_heavy_pistol_is_rolled_with_a_heavy_blaster_pistol_and_not_with_a_plain_one():
    driver = gunslinger()
    assert driver.code("attack:heavy-blaster-pistol") == "9D"
    assert driver.code("attack:blaster-pistol") == "7D+1"


def test_the_specialization_is_named_wherever_the_weapon_is_shown():
    driver = gunslinger()
    build = driver.build
    arena = D6Arena(hero=build)
    offers = arena.offers("hero")
    to_hit = arena.attack("hero", weapon=HEAVY, real=30).rows[0]
    assert to_hit.note == "9D with Heavy pistol against 8 (short range)"
    assert offers[HEAVY].hint.startswith("Heavy pistol · Damage 5D")
    assert offers[PLAIN].hint.startswith("Damage 4D")
    assert driver.working("attack:heavy-blaster-pistol") == {"Blaster: Heavy pistol": "9D"}
    figures = {one.label: one.shown for one in D6.gear.figures(build, pieces(build)[0])}
    assert (figures["Attack"], figures["Skill"]) == ("9D", "Blaster: Heavy pistol")
    row = sheet(build)["weapons"][0]
    assert row.attack == "9D" and "With Heavy pistol" in row.notes
    driver.do("attack", weapon="heavy-blaster-pistol")
    assert driver.check.reminders == ("Rolled with Blaster: Heavy pistol.",)


def test_of_several_that_fit_the_best_is_rolled_under_any_name():
    named = Item(key=HEAVY, name="Modified DL-44")
    driver = gunslinger({"specialization:blaster:DL-44": "7D"}, [named, Item(key=HEAVY, name="Bo")])
    assert driver.code("attack:heavy-blaster-pistol") == "10D"
    assert driver.code("attack:heavy-blaster-pistol~2") == "9D"


def test_a_specialization_below_its_skill_is_rolled_only_if_chosen():
    driver = gunslinger({PISTOLS: "2D"})
    assert driver.code("attack:heavy-blaster-pistol") == "7D+1"
    driver.do("gear-use", item="Heavy blaster pistol", uses=PISTOLS)
    assert driver.code("attack:heavy-blaster-pistol") == "5D"


def test_each_weapon_keeps_its_own_choice_until_the_specialization_has_gone():
    driver = gunslinger()
    assert D6.gear.uses(driver.build, pieces(driver.build)[1]) == [
        ("", "Best fit: Blaster 7D+1"),
        ("skill:blaster", "Blaster 7D+1"),
        (PISTOLS, "Heavy pistol 9D"),
    ]
    driver.do("gear-use", item="Heavy blaster pistol", uses="skill:blaster")
    driver.do("gear-use", item="Blaster pistol", uses=PISTOLS)
    assert driver.code("attack:heavy-blaster-pistol") == "7D+1"
    assert driver.code("attack:blaster-pistol") == "9D"
    without(driver, PISTOLS)
    assert driver.working("attack:blaster-pistol") == {
        "Dexterity": "3D",
        "From the paper sheet": "+4D+1",
    }
    assert not D6.gear.uses(driver.build, pieces(driver.build)[1])


def test_another_skills_specialization_is_neither_offered_nor_obeyed():
    dodge = "specialization:dodge:Pistols"
    driver = gunslinger({dodge: "9D"}, [Item(key=PLAIN, name="Sidearm", uses=dodge)])
    assert driver.code("attack:blaster-pistol") == "7D+1"
    with pytest.raises(BadInput, match="not one of the choices"):
        driver.do("gear-use", item="Sidearm", uses=dodge)


def test_a_parry_uses_the_specialization_that_fits_a_carried_weapon():
    blades = {"specialization:melee-parry:Vibroblades": "2D"}
    assert D6Driver(person(blades, ["weapon:vibroblade"])).code("defence:melee-parry") == "5D"
    assert D6Driver(person(blades, ["weapon:knife"])).code("defence:melee-parry") == "3D"


def pilot(more=()):
    ships = {"one": starship("yt-1300"), "two": replace(starship("yt-2400"), name="Outrider")}
    return D6Driver(person(PILOT | dict(more)), **ships)


def test_yt_1300_transports_flies_a_yt_1300_and_not_a_yt_2400():
    driver = pilot()
    assert driver.working("aboard:pilot") == {"Space Transports: YT-1300 transports": "10D"}
    assert driver.panel("ship").pilot.pool.specialization == "YT-1300 transports"
    driver.do("switch", ship="two")
    assert driver.code("aboard:pilot") == "8D"


def test_a_choice_at_the_helm_belongs_to_one_ship_and_lapses_with_its_specialization():
    driver = pilot()
    driver.do("ship-skill", ship="one", station="pilot", uses="skill:space-transports")
    driver.do("ship-skill", ship="two", station="pilot", uses=YT_1300)
    assert (driver.code("aboard:pilot"), driver.code("aboard:evade")) == ("8D", "8D")
    driver.do("ship-skill", station="pilot", uses="")
    assert driver.code("aboard:pilot") == "10D"
    driver.do("switch", ship="two")
    assert driver.code("aboard:pilot") == "10D"
    assert [one.chosen for one in driver.panel("ship").choices] == [YT_1300]
    without(driver, YT_1300)
    assert driver.code("aboard:pilot") == "8D"
    assert not driver.panel("ship").choices


def test_guns_shields_and_instruments_are_each_chosen_for():
    turrets = "specialization:starship-gunnery:Turrets"
    rims = "specialization:astrogation:Outer Rim"
    driver = pilot({turrets: "2D", rims: "1D", "specialization:starship-shields:YT-1300": "1D+1"})
    assert driver.code("aboard:shields") == "4D+1"
    assert driver.code("aboard:gunnery:Laser cannon") == "5D"  # with 2D of fire control
    driver.do("ship-skill", station="gun:Laser cannon", uses=turrets)
    driver.do("ship-skill", station="astrogation", uses=rims)
    assert driver.code("aboard:gunnery:Laser cannon") == "7D"
    astrogation = driver.panel("ship").stations[0]
    assert (astrogation.name, astrogation.pool.id, astrogation.pool.code) == (
        "Astrogation",
        rims,
        "4D",
    )


@pytest.mark.parametrize(
    "fields",
    [{"ship": "sold"}, {"station": "gun:Harpoon"}, {"uses": "skill:blaster"}],
    ids=["ship", "station", "trait"],
)
def test_a_choice_aboard_is_refused_if_what_it_names_has_gone(fields):
    with pytest.raises(BadInput):
        pilot().do("ship-skill", **{"ship": "one", "station": "pilot", "uses": YT_1300} | fields)
