"""Implants: what they give, their limits, and ion hits."""

import pytest

from rulesets.core import Item
from rulesets.core.forum import sheet_text
from rulesets.core.ledger import quote
from rulesets.core.overruling import RuleRefusal
from tests.rulesets.arena import Arena
from tests.rulesets.core.importing.samples import oggdude, read, totals
from tests.rulesets.eote.gear.kit import brewed, item, owner, warnings, working, workshop
from tests.rulesets.eote.scenes import EOTE, shown
from tests.rulesets.making import verdict

ARM = item("equipment:cybernetic-arm-mod-v", equipped=True)
DEFT_ARM = item("equipment:cybernetic-arm-mod-vi", equipped=True)
EYES = item("equipment:cybernetic-eyes", equipped=True)
PLATES = item("equipment:implant-armor", equipped=True)
BRAIN = item("equipment:cybernetic-brain-implant")


def test_an_arm_raises_brawn_and_soak_but_not_the_wound_threshold():
    build = owner(ARM, PLATES, BRAIN)
    assert working(build.values["attribute:brawn"].terms) == [("Human", 2), (ARM.name, 1)]
    ids = ("derived:soak", "derived:wound-threshold", "pool:athletics", "attribute:intellect")
    assert [shown(build, one) for one in ids] == [3 + 1, 12, "ggg", 2]


def test_the_cap_is_brawn_without_implants():
    party = workshop(ARM, EYES, BRAIN, traits={})
    with pytest.raises(RuleRefusal, match="no more than 2"):
        party.do("implant", item=BRAIN.name, way="install")
    with party.overruling("The cap on cybernetics"):
        party.do("implant", item=BRAIN.name, way="install")
    assert shown(party.build, "attribute:intellect") == 3
    assert warnings(party.build) == [("out-of-range", "gear")]


def test_a_droid_takes_six_and_a_talent_can_add_to_that():
    talent = brewed("Machine", "talent", ranked=True, implant_cap=1)
    traits = {"species:droid": 1, "talent:hb-machine": 2}
    build = verdict("eote", traits, as_is=True, homebrew=[talent]).build.but(gear=(ARM,))
    assert EOTE.gear.panel(workshop(droid=build).as_("droid").scene).implants.cap.shown == 8


def test_gear_lifts_a_characteristic_to_7_and_a_skill_to_6():
    mods = [
        {"change": "characteristic", "attribute": "brawn", "amount": 2},
        {"change": "skill", "skill": "perception", "amount": 2},
    ]
    frame = brewed("Frame", "equipment", cybernetic=True, mods=mods)
    gear = (ARM, Item(key="equipment:hb-frame", name="Frame", equipped=True))
    build = owner(*gear, traits={"attribute:brawn": 6, "skill:perception": 5}, homebrew=[frame])
    assert (shown(build, "attribute:brawn"), shown(build, "skill:perception")) == (7, 6)
    assert warnings(build) == []


@pytest.mark.parametrize("gear", [(ARM.but(quantity=2),), (ARM, DEFT_ARM)])
def test_a_pair_of_limbs_gives_one_bonus(gear):
    build = owner(*gear)
    assert (shown(build, "attribute:brawn"), shown(build, "attribute:agility")) == (3, 3)


def test_implants_change_no_xp_price_and_meet_no_prerequisite():
    mods = [{"change": "talent", "talent": key} for key in ("full-throttle", "force-rating")]
    chip = Item(key="equipment:hb-chip", name="Chip", equipped=True)
    build = owner(EYES, chip, homebrew=[brewed("Chip", "equipment", cybernetic=True, mods=mods)])
    found = quote(build, {"skill:perception": 1, "talent:pilot/r1c1": 1})
    assert sorted(line.amount for line in found.lines) == [5, 5]
    assert "prerequisite" in [one.code for one in quote(build, {"power:move/r1c1": 1}).problems]


def test_an_ion_hit_disables_implants_until_they_are_restored_or_the_encounter_ends():
    ion = item("weapon:blaster-pistol", own={"qualities": {"ion": 1}})
    arena = Arena(me=owner(ion), pal=owner(ARM, EYES))
    arena.attack("me", "pal", real="0")
    assert shown(arena.builds["pal"], "attribute:brawn") == 3
    assert "cybernetics disabled" in arena.attack("me", "pal", real="1s").verdict
    assert [shown(arena.builds["pal"], one) for one in ("derived:soak", "skill:vigilance")] == [
        2,
        0,
    ]
    arena.do("pal", "implant", way="restore")
    assert shown(arena.builds["pal"], "derived:soak") == 3
    arena.do("pal", "implant", way="disable")
    arena.do("pal", "end-encounter")
    assert shown(arena.builds["pal"], "derived:soak") == 3


def test_an_imported_implant_counts_once_and_comes_back_from_forum_text():
    arm = "<CharGear><ItemKey>CYARMV</ItemKey><Count>1</Count><Equipped>true</Equipped></CharGear>"
    usual = totals(read(oggdude()))["attribute:brawn"]
    assert totals(read(oggdude(Gear=arm)))["attribute:brawn"] == usual + 1
    again = totals(read(sheet_text(owner(ARM, EYES), "text")))
    assert (again["attribute:brawn"], again["skill:perception"]) == (3, 1)
