"""Flying. The pilot has Dexterity 3 and Pilot 2."""

import pytest

from rulesets.ush.models import Ship
from tests.rulesets.arena import Arena
from tests.rulesets.ush.scenes import TRAINED, Player

OWNER = TRAINED | {"merit:starship": 1, "ship:naboo-fighter": 1}  # Thrust 3, Manoeuvrability 5


def flying(**switches):
    return Player(OWNER, options={"era": "any"}, **switches)


@pytest.mark.parametrize(
    ("ship", "enemy", "active", "pool", "first"),
    [
        ("", "vulture-droid", "", 5, "fires second"),
        ("", "firespray", "", 7, "at once"),
        ("", "yt-1300-freighter", "", 9, "fires second"),
        ("", "damagran-scout", "", 6, "fires first"),
        ("x-wing", "y-wing", "", 8, "fires first"),
        ("", "firespray", "speed-king", 8, "fires first"),
        ("", "firespray", "daredevil", 9, "at once"),
        ("", "vulture-droid", "favourite-ride", 6, "fires second"),
        ("naboo-fighter", "vulture-droid", "favourite-ride", 5, "fires second"),
        ("", "vulture-droid", "barnstormer", 5, "fires second"),
    ],
)
def test_leads_add_dice_and_thrust_fires_first(ship, enemy, active, pool, first):
    player = flying(ship=ship, enemy=enemy, active=active)
    place = list(player.build.content.of(Ship)).index(enemy) + 1
    offer = Arena(me=player.build).offers("me", enemy=place)["guns"]
    assert offer.pool.shown == player.plan("dogfight").throw.pool == pool
    assert offer.hint.endswith(first)


def test_the_games_example_of_a_vulture_droid():
    assert "destroyed" in flying(enemy="vulture-droid").summary("dogfight", "55111")
    player = flying(enemy="vulture-droid")
    assert "armour falls by 1" in player.summary("dogfight", "51111")
    assert "destroyed" in player.summary("dogfight", "51111")
    assert player.state.enemy_damage == 0


def test_the_games_example_of_a_tie_fighter():
    assert "destroyed" in flying(enemy="tie-fighter").summary("dogfight", "55551")
    assert "armour falls by 1" in flying(enemy="tie-fighter").summary("dogfight", "55511")


def test_ruthless_hunter_needs_one_success_fewer():
    assert "destroyed" in flying(enemy="tie-fighter", active="ruthless-hunter").summary(
        "dogfight", "55511"
    )


@pytest.mark.parametrize(("ship", "points"), [("jedi-fighter", 40), ("x-wing", 60)])
def test_the_games_example_of_a_heros_armour(ship, points):
    player = flying(ship=ship)
    player.do("ship-hit", successes=4)
    assert player.panel("ship").flight.armour_left == points - 4


@pytest.mark.parametrize(("rank", "left"), [("superpilot", 17), ("ace", 27)])
def test_successes_come_off_a_tougher_enemys_points(rank, left):
    summary = flying(enemy="tie-fighter", enemy_rank=rank).summary("dogfight", "55511")
    assert summary.endswith(f"{left} left")


def test_a_reroll_takes_back_the_damage_that_the_first_roll_did():
    player = Player(OWNER | {"merit:lucky": 1}, enemy="vulture-droid", enemy_rank="ace")
    player.do("dogfight", "51111")
    assert player.do("amend", "55511", how="lucky").state.enemy_damage == 3


@pytest.mark.parametrize(
    ("ship", "active", "damage"),
    [("", "", 3), ("", "deadshot", 4), ("jedi-fighter", "deadshot", 2)],
)
def test_payload_is_the_base_damage_against_a_capital_ship(ship, active, damage):
    player = flying(ship=ship, enemy_rank="capital", active=active)
    assert player.summary("dogfight", "55111").endswith(f"{damage} damage")


@pytest.mark.parametrize(
    ("active", "pools"), [("", [4, 6]), ("barnstormer favourite-ride", [7, 9])]
)
def test_a_check_adds_the_rating_and_takes_off_the_difficulty(active, pools):
    stunts = flying(hazard=4, active=active).panel("ship").stunts
    assert [stunt.plan.throw.pool for stunt in stunts] == pools


@pytest.mark.parametrize(
    ("successes", "source", "lost"), [(3, "fighter", 2), (1, "fighter", 1), (3, "other", 3)]
)
def test_jinks_master_lessens_only_a_fighters_hit(successes, source, lost):
    player = flying(active="jinks-master")
    assert player.do("ship-hit", successes=successes, source=source).state.ship_damage == lost


@pytest.mark.parametrize("key", ["killer-instinct", "soft-landings", "tactical-awareness"])
def test_a_schtick_for_events_is_a_reminder(key):
    [reminder] = flying(active=key).panel("ship").reminders
    assert reminder.lower().startswith(key.replace("-", " "))


def test_a_borrowed_ship_keeps_its_damage_apart_from_your_own():
    player = flying(ship_damage=10, ship="x-wing")
    player.do("ship-hit", successes=4)
    assert player.panel("ship").flight.armour_left == 56
    player.do("switch", ship="")
    assert player.panel("ship").flight.armour_left == 50


def test_a_turret_is_fired_with_heavy_weapons():
    assert flying(enemy="vulture-droid", turret=True).plan("dogfight").throw.pool == 4


def test_pilot_schticks_have_three_places_of_their_own():
    player = Player(OWNER | {"schtick:daredevil": 1}, active="block charge cleave", cockpit=[])
    state = player.do("ready", schtick="daredevil").state
    assert (len(state.active), state.cockpit) == (3, ("daredevil",))
