"""Which weapons and ships the words of a specialization name."""

import pytest

from rulesets.d6.rules.matching import Thing, fits


def weapon(listed, given=None, skill="Blaster"):
    return Thing(given or listed, (listed,) if listed else (), skill)


def ship(model, name="Kestrel"):
    return Thing(name, (model,), "Space Transports")


def gun(mount, name="Kestrel"):
    guns = ("Laser cannons", "Proton torpedoes", "Ion cannons")
    return Thing(name, ("X-wing", mount), "Starship Gunnery", guns)


HEAVY = weapon("Heavy blaster pistol")
PLAIN = weapon("Blaster pistol")
DL_44 = weapon("Heavy blaster pistol", "Modified DL-44")


@pytest.mark.parametrize(
    ("words", "thing"),
    [
        ("Heavy pistol", HEAVY),
        ("heavy blaster pistols", HEAVY),
        ("Pistols", PLAIN),
        ("Pistols and carbines", weapon("Blaster carbine")),
        ("Heavy pistol", DL_44),
        ("DL-44", DL_44),
        ("BlasTech DL44s", DL_44),
        ("DL-44 heavy blaster pistol", weapon("", "Han’s dl 44")),
        ("DL-44 heavy blaster pistol", HEAVY),
        ("Blaster pistol", weapon("", "Scout pistol")),
        ("Holdout blasters", weapon("Hold-out blaster")),
        ("Old Faithful", weapon("Blaster rifle", "Old Faithful")),
        ("Lightsabre", weapon("Lightsaber", skill="Lightsaber")),
        ("Light sabres", weapon("Lightsaber", skill="Lightsaber")),
        ("Knives", weapon("Combat knife")),
        ("Vibroaxes", weapon("Heavy vibro-ax")),
        ("Vibro-blades", weapon("Vibroblade")),
        ("Vibro weapons", weapon("Vibroblade")),
        ("Staves", weapon("Club or staff")),
        ("Пистолет", weapon("", "Старый пистолет")),
        ("YT-1300 transports", ship("YT-1300")),
        ("Corellian YT1300 light freighter", ship("YT-1300")),
        ("YT-series freighters", ship("YT-2400")),
        ("YT-1300", ship("Custom ship", "Rebuilt YT-1300f")),
        ("Kestrel", ship("YT-2400")),
        ("T-65 X-wings", ship("X-wing")),
        ("xwing", ship("X-wing")),
        ("A-wing", ship("A-wing")),
        ("Z-95 Headhunter", ship("Z-95")),
        ("TIE/ln", ship("TIE fighter")),
        ("Lasers", gun("Laser cannons")),
        ("Torpedo launchers", gun("Proton torpedoes")),
        ("X-wing", gun("Proton torpedoes")),
    ],
)
def test_a_specialization_fits_what_its_words_name(words, thing):
    assert fits(words, thing)


@pytest.mark.parametrize(
    ("words", "thing"),
    [
        ("Heavy pistol", PLAIN),
        ("Heavy pistol", weapon("Blaster pistol", "Heavy Betty")),
        ("Blaster rifle", PLAIN),
        ("Blaster rifle", weapon("Blaster carbine")),
        ("DL-44", HEAVY),
        ("DL-18 blaster pistol", DL_44),
        ("DL-44 heavy blaster pistol", PLAIN),
        ("Rifle Mk 2", weapon("", "Pistol Mk 2")),
        ("Weapons", PLAIN),
        ("???", PLAIN),
        ("Vibroblades", weapon("Vibro-ax")),
        ("Grenades", weapon("Thermal detonator", skill="Grenade")),
        ("YT-2400", ship("YT-1300")),
        ("YT-1300 transports", ship("YT-2400")),
        ("YT-1300 transports", ship("Custom ship")),
        ("Transports", ship("YT-1300")),
        ("X-wing", ship("Y-wing")),
        ("A-wing", ship("Y-wing")),
        ("AT-AT", ship("AT-ST")),
        ("TIE fighter", ship("TIE bomber")),
        ("Ion cannons", gun("Laser cannons")),
        ("Ion cannons", gun("Laser cannons", "Ion Queen")),
        ("X-wing lasers", gun("Proton torpedoes")),
    ],
)
def test_a_specialization_does_not_fit_a_false_friend(words, thing):
    assert not fits(words, thing)
