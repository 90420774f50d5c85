"""An attack that waits while people and things come and go."""

import pytest

from characters import access
from characters.models import LoggedAttack
from characters.operations import account_deletion, campaigns, characters, leaving, play, requests
from rulesets.core import BadInput
from tests.characters.operations.attacks.brawl import Brawl
from tests.characters.operations.test_races import race, refused


def test_an_attack_outlasts_the_scene_and_the_enemy_that_made_it(brawl):
    brawl.move("start")
    logged = brawl.attack(brawl.thug, brawl.ansa, 4, 4)
    brawl.move("group", name="calm")
    assert brawl.encounter.foes == []
    brawl.press(brawl.player, "answer", 3, attack=logged, choice="stand")
    assert brawl.strain(brawl.ansa) == 3


def test_an_npcs_attack_is_answered_after_the_encounter(brawl):
    sarn = brawl.npc("Sarn")
    brawl.move("add-npc", npc=sarn.pk)
    logged = brawl.attack(sarn, brawl.ansa, 4, 4)
    brawl.move("group", name="calm")
    brawl.press(brawl.player, "answer", 3, attack=logged, choice="stand")
    assert brawl.strain(brawl.ansa) == 3


def test_an_attack_on_an_enemy_that_was_removed_claims_nothing_and_takes_no_points(brawl):
    logged = brawl.attack(brawl.ansa, brawl.thug, real=8)
    brawl.move("remove-foe", foe=brawl.thug)
    card = brawl.card(logged, brawl.player)
    assert (card.status, card.question, card.may_drop) == ("Thug left the fight.", None, True)
    with pytest.raises(BadInput, match="left the fight"):
        brawl.press(brawl.player, "answer", attack=logged, real=3)
    with pytest.raises(BadInput, match="left the fight"):
        brawl.push(brawl.ansa, logged, "attack")
    brawl.press(brawl.player, "undo", attack=logged)
    assert brawl.waiting(brawl.gm) == []


def test_an_attack_with_nothing_left_to_ask_is_finished_by_one_press(brawl):
    logged = brawl.press(brawl.gm, "hit", target=brawl.ansa, damage=2)
    brawl.act(brawl.ansa, "strain", to=9)
    (choice,) = brawl.card(logged, brawl.player).question.choices
    brawl.press(brawl.player, "answer", attack=logged, choice=choice.key)
    assert brawl.strain(brawl.ansa) == 11


def test_a_question_that_has_passed_to_someone_else_is_theirs_to_see_and_answer(brawl):
    logged = brawl.attack(brawl.thug, brawl.ansa, real=9)
    brawl.act(brawl.ansa, "strain", to=9)
    assert brawl.card(logged, brawl.player).question is None
    with pytest.raises(BadInput, match="someone else"):
        brawl.press(brawl.player, "answer", attack=logged, real=1)
    brawl.press(brawl.gm, "answer", attack=logged, real=6)
    assert brawl.strain(brawl.ansa) == 15


def depart(brawl, character, how):
    if how == "leaves":
        campaigns.remove_member(brawl.gm_access, character.owner_id)
    elif how == "dies":
        characters.set_status(brawl.access_to(character), "dead")
    else:
        characters.delete(brawl.access_to(character))


@pytest.mark.parametrize("how", ["leaves", "dies", "is deleted"])
def test_attacks_by_and_on_a_character_who_has_gone_can_only_be_set_aside(brawl, how):
    done = brawl.attack(brawl.ansa, brawl.thug, 3, 3, 4)
    waiting = brawl.attack(brawl.thug, brawl.ansa, 4, 4)
    depart(brawl, brawl.ansa, how)
    assert "Ansa has left the fight" in brawl.card(waiting, brawl.gm).status
    with pytest.raises(BadInput, match="has left"):
        brawl.press(brawl.gm, "answer", attack=waiting, choice="stand")
    with pytest.raises(BadInput, match="no longer in play"):
        brawl.press(brawl.gm, "undo", attack=done)
    brawl.press(brawl.gm, "drop", attack=waiting)
    assert (brawl.waiting(brawl.gm), brawl.wounds(), brawl.strain(brawl.ansa)) == ([], 3, 0)


def test_a_target_may_set_aside_an_attack_whose_attacker_has_gone(brawl):
    sarn = brawl.npc("Sarn")
    brawl.move("add-npc", npc=sarn.pk)
    logged = brawl.attack(sarn, brawl.ansa, 4, 4)
    assert not brawl.card(logged, brawl.player).may_drop
    depart(brawl, sarn, "dies")
    brawl.press(brawl.player, "drop", attack=logged)
    assert brawl.waiting(brawl.player) == []


def test_a_character_who_is_restored_finds_the_attack_still_waiting(brawl):
    logged = brawl.attack(brawl.thug, brawl.ansa, 4, 4)
    depart(brawl, brawl.ansa, "is deleted")
    characters.restore(brawl.access_to(brawl.ansa))
    brawl.press(brawl.player, "answer", 2, attack=logged, choice="stand")
    assert brawl.strain(brawl.ansa) == 2


def test_a_character_who_has_left_keeps_its_log_and_no_way_into_the_campaigns_attacks(brawl):
    brawl.attack(brawl.ansa, brawl.thug, 3, 3, 4)
    depart(brawl, brawl.ansa, "leaves")
    assert [event.attack for event in brawl.ansa.events.all()] == [None, None]
    assert play.last_action(brawl.ansa) is None


def test_a_waiting_attack_comes_with_a_character_into_a_campaign(brawl):
    oda = brawl.sheet = brawl.alone("Oda")
    over = brawl.attack(oda, "", 1, 1)
    logged = brawl.press(brawl.player, "hit", target=oda, damage=2)
    campaign_access = access.to_campaign(brawl.player, brawl.campaign.pk)
    brawl.approve(requests.bring(brawl.access_to(oda), campaign_access))
    brawl.press(brawl.player, "answer", attack=logged, choice="stand")
    assert brawl.strain(oda) == 2
    with pytest.raises(BadInput, match="another fight"):
        brawl.push(oda, over, "attack")


def test_deleting_a_campaign_and_then_an_account_leaves_no_attack_behind(brawl):
    brawl.attack(brawl.ansa, brawl.thug, 3, 3, 4)
    brawl.attack(brawl.thug, brawl.ansa, 4, 4)
    leaving.delete_campaign(brawl.gm_access)
    assert brawl.ansa.rolls.count() == 2
    brawl.sheet = brawl.ansa
    assert brawl.waiting(brawl.player) == []
    brawl.attack(brawl.ansa, "", 1, 1)
    account_deletion.delete_account(brawl.player)
    assert not LoggedAttack.objects.exists()


def test_of_answers_at_once_one_counts_and_of_hits_at_once_all_do(transactional_db, skirmish):
    brawl = Brawl()
    logged = brawl.press(brawl.gm, "hit", target=brawl.ansa, damage=2)
    answers = [
        lambda user=user: brawl.press(user, "answer", attack=logged, choice="stand")
        for user in (brawl.gm, brawl.player)
    ]
    hits = [
        lambda one=one: brawl.attack(one, brawl.thug, 3, 3, 4) for one in (brawl.ansa, brawl.brin)
    ]
    assert refused(race(*answers, *hits)) == 1
    assert (brawl.strain(brawl.ansa), brawl.wounds()) == (2, 6)


def test_a_pilots_and_a_ships_undo_at_once_do_not_wait_for_each_other(transactional_db, skirmish):
    brawl = Brawl()
    oda = brawl.sheet = brawl.alone("Oda")
    ship = brawl.alone("Kite", kind="ship", parent=oda)
    before = brawl.everything()
    for _ in range(3):
        for one in (oda, ship):
            brawl.attack(one, "", 1, 1)
        assert not refused(race(*[lambda one=one: brawl.undo_on_sheet(one) for one in (oda, ship)]))
    assert brawl.everything() == before
