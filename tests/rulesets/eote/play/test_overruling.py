"""A refusal names its rule, and the press carries on once the GM has overruled that."""

from dataclasses import replace

import pytest
from django.template.loader import render_to_string

from rulesets.core.overruling import RuleRefusal
from tests.rulesets.eote.scenes import Party, gear, person, ship

EVADE = {"subject": "evasive-maneuvers"}


def check(key, skill, **more):
    return {"kind": "crew", "subject": key, "skill": skill, "real": "1s", **more}


MANUAL = check("manual-repairs", "athletics")
PAY_OFF = {"entry": "obligation:debt", "way": "pay", "amount": 10}
FIRE = check("fire", "gunnery", weapon="medium-laser-cannon")
WINDED = {"criticals": [{"key": "winded"}], "turn": {"maneuvers": 1}}
ENGINEER = {"station": "engineer"}


def crew_of(play=(), model="yt-1300-light-freighter", **state):
    me = person({"talent:second-wind": 1}, play={"station": "pilot", **dict(play)})
    return Party(me=me, ship=ship(model, **state))


@pytest.mark.parametrize(
    ("rule", "play", "state", "action", "fields"),
    [
        ("One action a turn", {"turn": {"acted": True}}, {}, "turn", {"step": "action"}),
        ("The limit on maneuvers", {"turn": {"maneuvers": 12}}, {}, "turn", {"step": "aim"}),
        ("Winded", WINDED, {}, "turn", {"step": "maneuver"}),
        (
            "A talent’s limit of uses",
            {"used": ["second-wind"]},
            {},
            "talent-use",
            {"talent": "second-wind"},
        ),
        ("The least Obligation", {}, {}, "obligation", PAY_OFF),
        ("Stations", ENGINEER, {"speed": 3}, "crew", EVADE),
        ("The speed that it needs", {}, {"speed": 2}, "crew", EVADE),
        ("A disabled ship", {}, {"speed": 3, "hull": 23}, "crew", EVADE),
        ("A disabled ship", {}, {"strain": 16}, "roll", FIRE),
        ("Top speed", {}, {"speed": 3}, "crew", {"subject": "accelerate"}),
        ("Top speed", {}, {}, "ship-set", {"speed": 9}),
        ("A weapon’s range", {}, {"enemy": {"range": "long"}}, "roll", FIRE),
        ("The proper tools", {}, {"hull": 5}, "roll", MANUAL),
        ("The talent that it needs", {}, {}, "roll", check("full-throttle", "piloting-space")),
        (
            "One hull repair",
            ENGINEER,
            {"hull": 5, "hull_repaired": True},
            "roll",
            check("damage-control-hull", "mechanics"),
        ),
        (
            "Shields to boost",
            {},
            {"model": "tie-ln-starfighter"},
            "roll",
            check("boost-shields", "mechanics"),
        ),
    ],
)
def test_a_rule_refuses_by_name_until_it_is_overruled(rule, play, state, action, fields):
    party = crew_of(play, **state)
    with pytest.raises(RuleRefusal) as refusal:
        party.do(action, **fields)
    assert refusal.value.breach.rule == rule
    with party.overruling(rule):
        outcome = party.do(action, **fields)
    assert outcome.note or outcome.roll


def test_a_ship_at_its_threshold_evades_and_stops_as_it_passes_it():
    party = crew_of(speed=3, hull=22)
    party.do("crew", **EVADE)
    assert [effect["kind"] for effect in party.state_of("ship")["effects"]] == ["evading"]
    party.do("ship-harm", track="hull", way="add", amount=1)
    assert party.state_of("ship")["effects"] == []


@pytest.mark.parametrize("holder", ["me", "ship"])
def test_tools_in_hand_or_in_the_hold_allow_manual_repairs_even_on_a_disabled_ship(holder):
    party = crew_of(hull=23)
    party.builds[holder] = replace(party.builds[holder], gear=gear("equipment:tool-kit"))
    party.do("roll", **MANUAL | {"real": "3s"})
    assert party.state_of("ship")["hull"] == 21


def test_aim_shows_its_price_as_a_second_maneuver():
    party = crew_of()

    def buttons():
        context = {"panel": party.panel("play"), "scene": party.scene, "aboard": False}
        page = render_to_string("rulesets/eote/parts/turn.html", context | {"playing": True})
        return " ".join(page.split())

    assert "strain)" not in buttons()
    party.do("turn", step="maneuver")
    assert "Aim (2 strain)" in buttons()
