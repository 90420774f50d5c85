"""Edge's work on gear, as it is stored: Undo takes all of it back, and the audit holds."""

import pytest

from characters.models import Campaign
from characters.operations import play
from characters.queries.audit import audit
from rulesets.core.overruling import RuleRefusal
from tests.rulesets.driver import params_of
from tests.rulesets.eote.gear.kit import BARREL, MECHANIC
from tests.rulesets.eote.scenes import EOTE, PILOT
from tests.world import World, build_of

pytestmark = pytest.mark.django_db

RIFLE = {
    "key": "weapon:blaster-rifle",
    "name": "Rifle",
    "fittings": [{"key": BARREL, "name": "Barrel"}],
}
BY_HAND = {"item": "Rifle", "attachment": BARREL, "option": "damage", "way": "installed"}
GENERATOR = "attachment:hyperdrive-generator"


@pytest.fixture
def world():
    return World("eote")


@pytest.fixture
def mechanic(world):
    traits = PILOT | MECHANIC | {"talent:natural-tinkerer": 1}
    return world.active(traits, as_is=True, gear=[RIFLE], balances={"credits": 10_000})


def act(world, character, action, **fields):
    return play.act(world.access_to(character), action, params_of(fields)).event


def undo(world, character, event):
    play.undo_action(world.access_to(character), event.pk)


def test_undo_takes_back_a_reroll_and_then_the_ruin_and_its_price(world, mechanic):
    def standing():
        build = build_of(mechanic)
        return EOTE.gear.damage(build)["Rifle"], build.balances["credits"]

    before = build_of(mechanic).gear
    mod = {"kind": "mod", "item": "Rifle", "attachment": BARREL, "option": "damage"}
    rolled = act(world, mechanic, "roll", **mod, difficulty_upgrades=1, real="1d")
    assert standing() == (9, 9900)
    again = act(
        world, mechanic, "reroll", roll=rolled.roll_id, talent="natural-tinkerer", real="1s"
    )
    assert standing() == (11, 9900)
    undo(world, mechanic, again)
    assert standing() == (9, 9900)
    undo(world, mechanic, rolled)
    assert (standing(), build_of(mechanic).gear) == ((10, 10_000), before)
    assert audit()[1] == []


def test_undo_takes_a_mod_and_an_attachment_back_out_of_the_ship(world, mechanic):
    ship = world.ship()

    def standing():
        hyperdrive = build_of(ship).values["derived:hyperdrive"]
        return len(hyperdrive.terms), build_of(mechanic).balances["credits"]

    fitted = act(world, mechanic, "attachment-fit", ship=ship.pk, ware=GENERATOR)
    mod = {"item": "Hyperdrive Generator", "attachment": GENERATOR, "option": "hyperdrive"}
    rolled = act(world, mechanic, "roll", kind="mod", ship=ship.pk, **mod, real="1s")
    assert standing() == (3, 10_000 - 6400 - 1000)
    assert audit()[1] == []
    undo(world, mechanic, rolled)
    undo(world, mechanic, fitted)
    assert (standing(), build_of(ship).gear) == ((1, 10_000), ())
    assert audit()[1] == []


def set_policy(world, policy, kinds=()):
    Campaign.objects.filter(pk=world.campaign.pk).update(policy=policy, policy_kinds=list(kinds))


def latest_entry(character):
    return character.entries.order_by("-sequence").first()


def test_a_mod_recorded_by_hand_is_in_the_history_and_can_be_undone(world, mechanic):
    set_policy(world, Campaign.Policy.LEGAL)
    event = act(world, mechanic, "mod-record", **BY_HAND)
    told = "Recorded by hand, with no roll: “Damage +1” is installed on Barrel (Rifle)."
    assert latest_entry(mechanic).reason == told
    undo(world, mechanic, event)
    assert EOTE.gear.damage(build_of(mechanic)) == {"Rifle": 10}
    assert audit()[1] == []


@pytest.mark.parametrize(
    ("policy", "kinds"), [(Campaign.Policy.BY_HAND, []), (Campaign.Policy.LEGAL, ["gear"])]
)
def test_where_the_gm_approves_numbers_a_player_records_only_failures(
    world, mechanic, policy, kinds
):
    set_policy(world, policy, kinds)
    act(world, mechanic, "mod-record", **BY_HAND | {"way": "failed"})
    for way in ("installed", "erase"):
        with pytest.raises(RuleRefusal, match="The GM approves"):
            act(world, mechanic, "mod-record", **BY_HAND | {"way": way})
    play.act(world.access_to(mechanic, world.gm), "mod-record", params_of(BY_HAND))
    assert EOTE.gear.damage(build_of(mechanic)) == {"Rifle": 11}


def test_the_history_tells_when_a_reroll_changes_how_a_mod_went(world, mechanic):
    mod = {"kind": "mod", "item": "Rifle", "attachment": BARREL, "option": "damage"}
    rolled = act(world, mechanic, "roll", **mod, real="1f")
    assert "lost for good" in latest_entry(mechanic).reason
    act(world, mechanic, "reroll", roll=rolled.roll_id, talent="natural-tinkerer", real="1s")
    assert "“Damage +1” is installed on Barrel" in latest_entry(mechanic).reason
