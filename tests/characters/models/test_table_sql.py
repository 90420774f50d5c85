"""Each query behind the table's polls gives what the ORM would."""

from itertools import product
from uuid import UUID

import pytest

from characters.access import role_in, visible_rolls
from characters.models import Campaign, Character, LoggedAttack, Roll, table_sql
from characters.operations import attacks, play
from characters.queries.builds import in_play
from characters.queries.fights import venue_of
from rulesets.core.play import Params
from tests.characters.models.awkward import act, awkward_world, users


@pytest.fixture
def world(db):
    return awkward_world()


def test_the_counters_are_those_of_a_members_campaign_and_every_sheet_in_play(world):
    for campaign, user in product(Campaign.objects.all(), users()):
        found = table_sql.counters(campaign.pk, user.pk)
        role = role_in(user, campaign.pk)
        sheets = in_play().filter(campaign=campaign).order_by("pk")
        expected = sheets.values_list("pk", "revision", "play_counter", "visibility", "owner")
        heads = {(row[0], row[1], UUID(row[2])) for row in found}
        assert heads == ({(role, campaign.play_counter, campaign.rules_id)} if role else set())
        assert [(UUID(row[3]), *row[4:]) for row in found if row[3]] == list(
            expected if role else ()
        )


def test_the_latest_rolls_are_the_visible_ones_that_are_no_part_of_an_attack(world):
    tessa = Character.objects.get(name="Tessa")
    actors = (world.gm, world.player)
    for character, actor, secret in product(world.campaign.characters.all(), actors, (False, True)):
        fields = {"campaign": world.campaign, "actor": actor, "gm_only": secret, "label": "Ω"}
        Roll.objects.create(character=character, data={}, **fields)
    own = world.access_to(tessa)
    undone = act(own, "resist", damage="15", real="10")
    play.undo_action(own, undone.pk)
    amended = act(own, "roll", pool="skill:dodge", real="9").roll
    play.undo_action(own, act(own, "spend-cp", roll=str(amended.pk), real="2").pk)
    logged = attacks.press(venue_of(own), "fight-attack", Params({"attacker": str(tessa.pk)}))
    assert logged.rolls

    for user, limit in product((world.gm, world.player), (2, 100)):
        is_gm = user == world.gm
        found = table_sql.latest_rolls(world.campaign.pk, for_gms=is_gm, limit=limit)
        found = [one for one in found if is_gm or one.is_seen_by(user.pk)]
        rolls = visible_rolls(user).filter(campaign=world.campaign)
        expected = rolls.exclude(pk__in=logged.rolls.values()).order_by("-created_at")[:limit]
        assert [(one.pk, one.at, one.label, one.gm_only, one.roller) for one in found] == [
            (one.pk, one.created_at, one.label, one.gm_only, str(one.character)) for one in expected
        ]
        assert [one.pk for one in found if one.undone] == [undone.roll.pk]
        assert [one.pk for one in found if one.amended] == [amended.pk]


def test_the_latest_attacks_are_those_that_have_ended(world):
    for campaign, waiting in product([*Campaign.objects.all(), None], (False, True, False, False)):
        LoggedAttack.objects.create(campaign=campaign, data={}, waiting=waiting)
    expected = world.campaign.attacks.filter(waiting=False).order_by("-id")[:2]
    found = table_sql.latest_attacks(world.campaign.pk, limit=2)
    assert [line[:2] for line in found] == [(one.pk, one.created_at) for one in expected]
