from dataclasses import replace
from random import Random

import pytest

from rulesets.core import ledger
from tests.rulesets.eote.scenes import EOTE, PILOT, gear, person, ship, shown
from tests.rulesets.making import codes, verdict

DOWN_TO_DEDICATION = dict.fromkeys((f"talent:pilot/r{row}c1" for row in range(1, 6)), 1)
RICH = {"award": {"xp": 500}}


def but(changes):
    return {trait: rank for trait, rank in (PILOT | changes).items() if rank}


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"species:human": 0}, "incomplete"),
        ({"species:droid": 1}, "conflict"),
        ({"species-rank:gunnery": 1}, "not-allowed"),
        ({"species:human": 0, "species:twilek": 1, "species-rank:cool": 1}, "not-allowed"),
        ({"species:human": 0, "species:rodian": 1, "species-rank:cool": 1}, "not-allowed"),
        ({"species-option:lungs": 1}, "not-allowed"),
        ({"career-rank:medicine": 1}, "not-allowed"),
        ({"specialization:pilot": 1}, "not-allowed"),
        ({"talent:grit": 1}, "not-allowed"),
        ({"talent:thief/r1c1": 1}, "prerequisite"),
        ({"talent:pilot/r1c1": 2}, "out-of-range"),
        ({"talent:pilot/r1c1": 1, "talent:pilot/r1c1:again": 1}, "conflict"),
        ({"talent:pilot/r6c1": 1}, "unknown"),
        ({"attribute:brawn": 1}, "out-of-range"),
        ({"skill:piloting-space": 1}, "out-of-range"),
        ({"obligation:debt": 5}, "out-of-range"),
        ({"ship:tie-ln-starfighter": 1}, "not-allowed"),
    ],
)
def test_creation_refuses(changes, code):
    assert codes(verdict("eote", but(changes))) == [code]


def test_a_gand_with_lungs_has_ten_more_xp():
    gand = but({"species:human": 0, "species:gand": 1, "species-option:lungs": 1})
    assert verdict("eote", gand).build.balances["xp"] == 100 + 10 - 30


def test_at_creation_a_bought_specializations_skills_are_career_skills_whatever_the_order():
    found = verdict("eote", but({"skill:stealth": 2, "specialization:thief": 1}))
    assert found.build.balances["xp"] == 80 - 20 - 15


def test_dedication_taken_at_creation_counts_as_created():
    traits = but({"attribute:agility": 0}) | DOWN_TO_DEDICATION | {"talent:pilot/r5c2:brawn": 1}
    assert shown(verdict("eote", traits).build, "derived:wound-threshold") == 13


@pytest.mark.parametrize(
    ("history", "code"),
    [
        ([{"advance": DOWN_TO_DEDICATION | {"talent:pilot/r5c2": 1}}], "incomplete"),
        (
            [
                {"grant": {"attribute:brawn": 6}},
                {"advance": DOWN_TO_DEDICATION | {"talent:pilot/r5c2:brawn": 1}},
            ],
            "out-of-range",
        ),
        ([{"advance": {"skill:gunnery": 6}}], "out-of-range"),
        ([{"advance": {"skill:piloting-space": 2}}], "not-allowed"),
        ([{"advance": {"career-rank:deception": 1}}], "not-allowed"),
        ([{"advance": {"obligation:debt": 15}}], "not-allowed"),
        ([{"grant": {"obligation:debt": 101}}, {"advance": {"skill:cool": 1}}], "not-allowed"),
    ],
)
def test_an_advance_refuses(history, code):
    assert codes(verdict("eote", PILOT, history=[RICH, *history])) == [code]


@pytest.mark.parametrize(("owed", "problems"), [(100, 0), (101, 1)])
def test_nobody_spends_xp_while_the_party_owes_over_a_hundred(owed, problems):
    build = replace(person(), party={"obligation": owed})
    assert len(ledger.quote(build, {"skill:cool": 1}).problems) == problems


def test_obligation_is_fixed_at_creation():
    history = [{"options": {"party_size": 2}}]
    found = verdict("eote", but({"obligation:debt": 0}), history=history)
    assert shown(found.build, "derived:obligation") == 10


def test_a_skill_is_priced_from_its_free_ranks():
    assert ledger.quote(person(), {"skill:piloting-space": 4}).paid == {"xp": 15 + 20}


@pytest.mark.parametrize("talent", ["talent:insight", "talent:well-rounded:discipline,cool"])
def test_a_talent_can_make_a_career_skill(talent):
    assert ledger.quote(person({talent: 1}), {"skill:discipline": 1}).paid == {"xp": 5}


def test_undoing_the_paid_cell_of_an_unranked_talent_does_not_reprice_its_free_one():
    history = [
        {"award": {"xp": 20}},
        {"advance": {"specialization:scout": 1, "talent:scout/r1c3": 1}},
        {"advance": {"talent:pilot/r1c4": 1}},
        {"advance": {"talent:scout/r2c3": 1}},
        {"undo": 2},
    ]
    found = verdict("eote", PILOT, history=history)
    assert (codes(found), found.build.balances["xp"]) == ([], 80 + 20 - 30 - 5)


@pytest.mark.parametrize("seed", range(8))
def test_buying_and_undoing_in_any_order_never_makes_or_loses_xp(seed):
    random = Random(seed)
    start = replace(person(), balances={"xp": 600})
    trees = ("pilot", "scout", "force-sensitive-exile")
    places = [f"r{row}c{column}" for row in (1, 1, 2, 3) for column in (1, 2, 3, 4)]
    wares = [f"talent:{tree}/{place}" for tree in trees for place in places]
    wares += [f"specialization:{tree}" for tree in trees[1:]] * 6
    wares += ["skill:survival", "skill:gunnery", "power:move/r1c1", "power:move/r2c2"] * 4
    build = start
    receipts = []
    bought = 0
    for _ in range(150):
        try:
            if receipts and random.random() < 0.25:
                receipt = random.choice(receipts)
                build = ledger.posted(build, ledger.undo(build, receipt))
                receipts.remove(receipt)
            else:
                trait = random.choice(wares)
                rank = shown(build, trait) + 1 if trait.startswith("skill") else 1
                receipts.append(ledger.advance(build, {trait: rank}, {})[0])
                build = ledger.posted(build, receipts[-1])
                bought = bought + 1
        except ledger.Refusal:
            continue
        assert 0 <= build.balances["xp"] == 600 + sum(r.amounts.get("xp", 0) for r in receipts)
    for _ in range(len(receipts)):
        for receipt in random.sample(receipts, len(receipts)):
            try:
                build = ledger.posted(build, ledger.undo(build, receipt))
            except ledger.Refusal:
                continue
            receipts.remove(receipt)
    assert bought > 15
    assert (build.balances, build.traits) == (start.balances, start.traits)


def test_talents_change_derived_values_under_their_own_names():
    talents = {"toughened": 2, "enduring": 1, "armor-master": 1, "armor-master-improved": 1}
    build = person({f"talent:{t}": n for t, n in talents.items()}, ["armor:padded-armor"])
    terms = EOTE.values(build)["derived:soak"].terms
    assert {t.label: t.amount for t in terms} == {
        "Brawn": 2,
        "Padded Armor": 2,
        "Armor Master": 1,
        "Enduring": 1,
    }
    assert shown(build, "derived:wound-threshold") == 16
    assert shown(build, "derived:ranged-defense") == 1
    stowed = replace(build, gear=gear("armor:padded-armor", worn=False))
    assert (shown(stowed, "derived:soak"), shown(stowed, "derived:ranged-defense")) == (3, 0)


def test_a_talents_dice_are_in_the_pool_under_its_name():
    pool = EOTE.values(person({"talent:stalker": 2}))["pool:stealth"]
    assert (pool.shown, pool.terms[-1].label) == ("gggbb", "Stalker 2")


def test_each_point_of_overload_is_a_setback_on_brawn_and_agility():
    build = person(carrying=["weapon:heavy-blaster-rifle", "armor:heavy-battle-armor"])
    assert shown(build, "derived:encumbrance") == 6 + 6 - 3
    assert (shown(build, "pool:athletics"), shown(build, "pool:cool")) == ("ggkk", "gg")


def test_a_ship_is_refitted_for_credits_up_to_its_hard_points():
    moth = replace(ship(), balances={"credits": 50_000})
    assert ledger.quote(moth, {"ship-weapon:auto-blaster": 2}).paid == {"credits": 6000}
    refused = ledger.quote(moth, {"ship-weapon:auto-blaster": 7}).problems
    assert [problem.code for problem in refused] == ["out-of-range"]


def test_a_free_rank_in_the_wrong_skill_is_not_also_over_the_cap():
    assert codes(verdict("eote", PILOT | {"species-rank:piloting-space": 1})) == ["not-allowed"]
