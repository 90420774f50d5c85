"""One attack that reaches bystanders too, in the small game of tests/skirmish.py."""

import pytest

from characters import access
from characters.operations import attacks
from characters.presenters.aim import aim_of
from characters.queries.fights import load_fight, venue_of
from tests.characters.exchange.archive.moving import exported, imported
from tests.tabletop import fields_of

pytestmark = pytest.mark.any_database


def volley(brawl, *others, target=None):
    """It hits with 9, and does 3 to its target."""
    ticks = {f"also-{getattr(one, 'pk', one)}": 1 for one in others}
    return brawl.attack(brawl.ansa, target or brawl.thug, 4, 4, 3, weapon="volley", **ticks)


def test_one_attack_hurts_all_who_were_ticked_and_one_undo_heals_them(brawl):
    second = brawl.enemy()
    spared = brawl.enemy()
    before = brawl.everything()
    logged = volley(brawl, second)
    assert [brawl.wounds(one) for one in (brawl.thug, second, spared)] == [2, 2, 0]
    brawl.press(brawl.player, "undo", attack=logged.pk)
    assert brawl.everything() == before


def test_a_bystander_with_a_sheet_answers_for_themselves_and_may_think_again(brawl):
    logged = volley(brawl, brawl.brin)
    assert brawl.card(logged, brawl.player).question is None
    assert brawl.wounds() == 0
    brawl.press(brawl.fellow, "answer", attack=logged.pk, choice="stand")
    assert (brawl.wounds(), brawl.strain(brawl.brin)) == (2, 2)
    brawl.press(brawl.fellow, "undo", attack=logged.pk)
    brawl.press(brawl.fellow, "answer", attack=logged.pk, choice="duck")
    assert (brawl.wounds(), brawl.strain(brawl.brin), brawl.xp(brawl.brin)) == (2, 0, 2)


def test_a_hidden_enemy_is_neither_offered_nor_hit(brawl):
    lurker = brawl.enemy(name="Lurker", hidden=1)
    fight = load_fight(brawl.venue(brawl.player)).fight
    aim = aim_of(fight, str(brawl.ansa.pk), fields_of({"target": brawl.thug}), weapon="volley")
    assert [setting.field.label for setting in aim.settings] == ["Brin"]
    assert volley(brawl, lurker).attack.others == ()
    assert brawl.wounds(lurker) == 0


def test_a_bystander_who_leaves_while_the_attack_waits_is_passed_over(brawl):
    second = brawl.enemy()
    logged = volley(brawl, second, brawl.brin)
    brawl.move("remove-foe", foe=second)
    logged = brawl.press(brawl.fellow, "answer", attack=logged.pk, choice="stand")
    assert (logged.attack.stage, brawl.wounds()) == ("done", 2)


def test_an_enemy_caught_beside_a_typed_target_still_waits_for_the_gms_nod(brawl):
    brawl.move("set-up", nod=1)
    ticks = {f"also-{brawl.thug}": 1}
    logged = brawl.attack(brawl.ansa, "", 4, 4, 3, weapon="volley", **ticks)
    assert (logged.attack.stage, brawl.wounds()) == ("nod", 0)
    brawl.press(brawl.gm, "nod", attack=logged.pk)
    assert brawl.wounds() == 1


def test_an_attack_that_waits_for_a_bystander_travels_in_an_archive(brawl):
    volley(brawl, brawl.brin)
    campaign = imported(brawl.outsider, exported(brawl.campaign))
    venue = venue_of(access.to_campaign(brawl.outsider, campaign.pk))
    answer = fields_of({"attack": campaign.attacks.get().pk, "choice": "stand"})
    attacks.press(venue, "fight-answer", answer)
    assert brawl.strain(campaign.characters.get(name="Brin")) == 2
    assert brawl.strain(brawl.brin) == 0
