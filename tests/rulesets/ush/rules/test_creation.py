"""What a new character may have."""

import pytest

from rulesets.ush import RULESET
from tests.rulesets.making import codes, draft, verdict
from tests.rulesets.ush.scenes import BODY, SCOUNDREL, SWORDSMAN, brewed


@pytest.mark.parametrize(
    ("traits", "expected"),
    [
        (BODY, ["incomplete"]),
        (SWORDSMAN | {"side:jedi": 0}, ["incomplete"]),
        (SWORDSMAN | {"attribute:agility": 0}, ["incomplete"]),
        (SWORDSMAN | {"merit:ally": 1}, ["incomplete"]),
        (SWORDSMAN | {"side:dark": 1}, ["conflict"]),
        (SWORDSMAN | {"merit:mentor": 1, "merit:mentor:Another": 1}, ["conflict"]),
        (SWORDSMAN | {"stat:fortune": 1}, ["not-allowed"]),
        (SWORDSMAN | {"skill:lightsabre": 11}, ["not-allowed"]),
        (SWORDSMAN | {"skill:lightsabre": 10, "merit:jedi-knight": 1}, []),
        (SWORDSMAN | {"template:swordsman": 0, "template:vigilante": 1}, ["not-allowed"]),
        (SWORDSMAN | {"skill:guns": 5, "skill:pilot": 5, "skill:jedi-lore": 5}, []),
        (SWORDSMAN | {"skill:guns": 5, "skill:pilot": 5, "skill:lying": 5}, ["over-budget"]),
        (SWORDSMAN | {"merit:council-contact": 1, "merit:reputation": 1}, ["over-budget"]),
        (SWORDSMAN | {"power:sense": 3}, ["out-of-range"]),
        (SWORDSMAN | {"ship:firespray": 1}, ["prerequisite"]),
        (SWORDSMAN | {"merit:starship": 1, "ship:x-wing": 1}, ["not-allowed"]),
        (SCOUNDREL | {"side:jedi": 1}, ["not-allowed"]),
        (SCOUNDREL | {"power:lifting": 1, "schtick:cleave": 1}, ["not-allowed"]),
        (SCOUNDREL | {"merit:famous-master": 1}, ["not-allowed"]),
        (SCOUNDREL | {"merit:jedi-knight": 1}, ["not-allowed"]),
        (SCOUNDREL | {"merit:uncivilised-upbringing": 1}, []),
    ],
)
def test_creation_gets_its_verdict(traits, expected):
    assert codes(verdict("ush", traits)) == expected


def test_names_follow_the_side():
    dark = SWORDSMAN | {"side:jedi": 0, "side:dark": 1}
    values = RULESET.values(draft("ush", dark | {"power:judgment": 1, "merit:higher-purpose": 1}))
    assert values["power:judgment"].label == "Cunning"
    assert values["merit:higher-purpose"].label == "Power Hungry"


def test_a_gm_edits_a_stock_template_by_replacing_it():
    tougher = brewed("template", "swordsman", force=True, lightsabre=12, attribute_points=19)
    found = verdict("ush", SWORDSMAN, homebrew=[tougher])
    assert (codes(found), found.as_json()["values"]["skill:lightsabre"]) == (["over-budget"], 12)
