"""An attack's way from its declaration to its result, and who may press what."""

import pytest
from django.core.exceptions import PermissionDenied

from characters.models import LoggedAttack, Roll
from characters.operations import attacks, sharing
from rulesets.core import BadInput
from tests.world import build_of


def test_one_press_rolls_the_attack_and_its_damage_and_wounds_the_enemy(brawl):
    logged = brawl.attack(brawl.ansa, brawl.thug, 3, 3, 4)
    assert (logged.attack.verdict, brawl.wounds()) == ("Hurt", 3)
    assert [roll.label for roll in brawl.ansa.rolls.order_by("created_at")] == ["Attack", "Damage"]
    assert brawl.ansa.events.latest("id").note == "Ansa attacked Thug (Gun): Hurt."


def test_each_kind_of_press_counts_once_however_often_it_arrives(brawl):
    first = brawl.attack(brawl.thug, brawl.ansa, 4, 4, key="one")
    assert brawl.attack(brawl.thug, brawl.ansa, key="one") == first
    brawl.press(brawl.player, "answer", 2, attack=first, choice="stand", key="two")
    brawl.press(brawl.player, "undo", attack=first, key="three")
    brawl.press(brawl.player, "answer", attack=first, choice="stand", key="two")
    assert brawl.strain(brawl.ansa) == 0
    brawl.press(brawl.player, "answer", 5, attack=first, choice="stand", key="four")
    brawl.press(brawl.player, "undo", attack=first, key="three")
    assert (brawl.strain(brawl.ansa), LoggedAttack.objects.count()) == (5, 1)


def test_a_refused_press_keeps_nothing_and_leaves_its_key_free(brawl):
    before = brawl.everything()
    with pytest.raises(BadInput, match="from 2 to 12"):
        brawl.attack(brawl.ansa, brawl.thug, real=13, key="one")
    assert brawl.everything() == before
    assert brawl.attack(brawl.ansa, brawl.thug, real=2, key="one").attack.verdict == "Miss"


def test_a_second_answer_from_a_page_that_is_behind_is_refused(brawl):
    logged = brawl.attack(brawl.thug, brawl.ansa, real=9)
    brawl.press(brawl.player, "answer", attack=logged, question="defence", choice="stand")
    with pytest.raises(BadInput, match="already been answered"):
        brawl.press(brawl.gm, "answer", attack=logged, question="defence", choice="dodge")


def test_a_player_acts_only_for_their_own_character(brawl):
    at_ansa = brawl.attack(brawl.thug, brawl.ansa, 4, 4)
    for name, fields in [
        ("attack", {"attacker": brawl.ansa, "target": brawl.thug}),
        ("attack", {"attacker": brawl.thug, "target": brawl.ansa}),
        ("hit", {"target": brawl.ansa}),
        ("hit", {"target": brawl.thug}),
        ("answer", {"attack": at_ansa}),
        ("nod", {"attack": at_ansa}),
        ("drop", {"attack": at_ansa}),
        ("undo", {"attack": at_ansa}),
    ]:
        with pytest.raises(PermissionDenied):
            brawl.press(brawl.fellow, name, **fields)
    with pytest.raises(BadInput, match="Only the GM can aim"):
        brawl.attack(brawl.brin, brawl.ansa)
    assert brawl.card(at_ansa, brawl.fellow).question is None


def test_a_target_cannot_set_aside_the_gms_attack_even_a_typed_one(brawl):
    rolled = brawl.attack(brawl.thug, brawl.ansa, 4, 4)
    typed = brawl.press(brawl.gm, "hit", target=brawl.ansa, total=9)
    for logged in (rolled, typed):
        with pytest.raises(PermissionDenied):
            brawl.press(brawl.player, "drop", attack=logged)
    own = brawl.press(brawl.player, "hit", target=brawl.ansa, total=9)
    assert brawl.press(brawl.player, "drop", attack=own).attack.verdict == "Set aside"


def test_the_gm_answers_for_anyone(brawl):
    logged = brawl.attack(brawl.thug, brawl.ansa, 4, 4)
    assert brawl.card(logged, brawl.gm).status == "Waits for Ansa"
    brawl.press(brawl.gm, "answer", 1, 1, 3, attack=logged, choice="dodge")
    assert brawl.strain(brawl.ansa) == 3


def test_with_real_dice_every_roll_is_asked_for_the_enemys_too(brawl):
    brawl.move("set-up", real_dice=1)
    nimble = brawl.enemy(nimble=1)
    logged = brawl.attack(brawl.ansa, nimble, real=8)
    assert brawl.card(logged, brawl.player).status == "Waits for the GM"
    brawl.press(brawl.gm, "answer", attack=logged, real=9)
    assert brawl.card(logged, brawl.player).question.key == "damage"
    done = brawl.press(brawl.player, "answer", attack=logged, real=5)
    assert brawl.wounds(nimble) == 5
    assert all(step.roll.real for step in done.attack.steps)


def test_a_gm_who_types_an_enemys_attack_is_asked_for_its_damage(brawl):
    logged = brawl.attack(brawl.thug, brawl.ansa, real=9)
    brawl.press(brawl.player, "answer", attack=logged, choice="dodge", real=4)
    assert brawl.strain(brawl.ansa) == 0
    brawl.press(brawl.gm, "answer", attack=logged, real=2)
    assert brawl.strain(brawl.ansa) == 2


def test_a_hit_waits_for_the_nod_unseen_and_lands_on_the_enemy_as_it_then_stands(brawl):
    brawl.move("set-up", nod=1)
    assert not brawl.attack(brawl.ansa, brawl.thug, 1, 1).waiting
    logged = brawl.attack(brawl.ansa, brawl.thug, 3, 3, 4)
    seen = brawl.card(logged, brawl.player)
    assert (seen.verdict, seen.rows, seen.may_nod, brawl.wounds()) == ("", [], False, 0)
    assert brawl.card(logged, brawl.gm).status == "With your nod: Hurt"
    brawl.press(brawl.gm, "hit", target=brawl.thug, damage=3)
    brawl.press(brawl.gm, "nod", attack=logged)
    assert brawl.wounds() == 2 + 3
    with pytest.raises(BadInput, match="not waiting"):
        brawl.press(brawl.gm, "nod", attack=logged)


def test_a_hit_that_the_gm_sets_aside_shows_no_result(brawl):
    brawl.move("set-up", nod=1)
    logged = brawl.attack(brawl.ansa, brawl.thug, 3, 3, 4)
    brawl.press(brawl.gm, "drop", attack=logged)
    card = brawl.card(logged, brawl.player)
    assert (card.verdict, card.rows, card.hurt, brawl.wounds()) == ("Set aside", [], False, 0)


def test_a_point_turns_a_miss_into_a_hit_and_the_damage_is_rolled(brawl):
    logged = brawl.attack(brawl.ansa, brawl.thug, 2, 2)
    brawl.push(brawl.ansa, logged, "attack", 5)
    assert (brawl.wounds(), brawl.xp(brawl.ansa)) == (4, 2)
    brawl.push(brawl.ansa, logged, "damage")
    assert (brawl.wounds(), brawl.xp(brawl.ansa)) == (6, 1)


def test_a_point_spent_before_the_answer_raises_what_the_target_must_beat(brawl):
    sarn = brawl.npc("Sarn")
    brawl.move("add-npc", npc=sarn.pk)
    logged = brawl.attack(brawl.ansa, sarn, 3, 3)
    brawl.push(brawl.ansa, logged, "attack")
    brawl.press(brawl.gm, "answer", 4, 5, 2, attack=logged, choice="dodge")
    assert brawl.strain(sarn) == 2
    assert all(roll.gm_only for roll in sarn.rolls.all())


def test_a_point_on_a_dodge_takes_the_hit_back_even_if_the_attack_waited_a_round(brawl):
    brawl.move("start")
    logged = brawl.attack(brawl.thug, brawl.ansa, 4, 4)
    brawl.move("next-round")
    brawl.press(brawl.player, "answer", 4, 4, 5, attack=logged, choice="dodge")
    assert brawl.strain(brawl.ansa) == 5
    brawl.push(brawl.ansa, logged, "defence")
    assert (brawl.strain(brawl.ansa), brawl.card(logged, brawl.gm).verdict) == (0, "Miss")


def test_a_result_stands_once_its_round_is_over_and_the_point_is_not_taken(brawl):
    brawl.move("start")
    logged = brawl.attack(brawl.ansa, brawl.thug, 3, 3, 4)
    brawl.move("next-round")
    with pytest.raises(BadInput, match="moved on"):
        brawl.push(brawl.ansa, logged, "damage")
    assert (brawl.wounds(), brawl.xp(brawl.ansa)) == (3, 3)
    assert Roll.objects.get(pk=logged.rolls["damage"]).summary == "4"


def test_a_point_that_changes_a_hit_needs_another_nod(brawl):
    brawl.move("set-up", nod=1)
    logged = brawl.attack(brawl.ansa, brawl.thug, 3, 3, 4)
    brawl.press(brawl.gm, "nod", attack=logged)
    brawl.push(brawl.ansa, logged, "attack")
    assert brawl.wounds() == 3
    brawl.push(brawl.ansa, logged, "damage")
    assert brawl.wounds() == 0
    brawl.press(brawl.gm, "nod", attack=logged)
    assert brawl.wounds() == 5


def test_an_answer_that_cannot_be_paid_for_leaves_the_attack_waiting(brawl):
    for _ in range(3):
        logged = brawl.attack(brawl.thug, brawl.ansa, 4, 4)
        brawl.press(brawl.player, "answer", attack=logged, choice="duck")
    logged = brawl.attack(brawl.thug, brawl.ansa, 4, 4)
    with pytest.raises(BadInput):
        brawl.press(brawl.player, "answer", attack=logged, choice="duck")
    assert [card.logged for card in brawl.waiting(brawl.player)] == [logged]


def test_an_enemys_numbers_are_withheld_until_the_gm_shows_them(brawl):
    logged = brawl.attack(brawl.ansa, brawl.thug, 3, 3, 4)

    def shown(user):
        return [row.shown for row in brawl.card(logged, user).rows]

    assert shown(brawl.player) == ["7", "hidden", "hidden"]
    assert shown(brawl.gm) == ["7", "7", "1"]
    brawl.move("set-up", numbers_shown=1)
    assert shown(brawl.player) == ["7", "7", "1"]


def test_a_private_sheets_numbers_are_withheld_from_the_other_players(brawl):
    sharing.set_visibility(brawl.access_to(brawl.ansa), "private")
    logged = brawl.attack(brawl.thug, brawl.ansa, 1, 1)
    brawl.press(brawl.player, "answer", 5, 6, attack=logged, choice="dodge")
    assert brawl.card(logged, brawl.player).rows[-1].shown == "11"
    assert brawl.card(logged, brawl.fellow).rows[-1].shown == "hidden"


def test_a_hidden_enemy_is_refused_to_a_player_as_one_that_does_not_exist(brawl):
    refusals = set()
    for target in (brawl.enemy(name="Lurker", hidden=1), brawl.npc("Sarn"), "999"):
        with pytest.raises(BadInput) as refusal:
            brawl.attack(brawl.ansa, target)
        refusals.add(str(refusal.value))
    assert len(refusals) == 1


def test_a_secret_attack_is_known_only_to_its_target_and_the_gm(brawl):
    logged = brawl.attack(brawl.thug, brawl.ansa, 4, 4, gm_only=1)
    assert (len(brawl.waiting(brawl.player)), brawl.waiting(brawl.fellow)) == (1, [])
    with pytest.raises(BadInput, match="no such attack"):
        brawl.press(brawl.fellow, "answer", attack=logged)
    brawl.press(brawl.player, "answer", attack=logged, choice="duck")
    event = brawl.ansa.events.get()
    assert (event.note, event.entry.reason) == ("An attack, for the GM only.", "On a GM-only roll.")


def test_only_so_many_attacks_may_wait(brawl, monkeypatch):
    monkeypatch.setattr(attacks, "MAX_WAITING", 1)
    brawl.attack(brawl.thug, brawl.ansa, 4, 4)
    with pytest.raises(BadInput, match="attacks are waiting"):
        brawl.attack(brawl.thug, brawl.brin, 4, 4)
    assert brawl.attack(brawl.ansa, brawl.thug, 1, 1).attack.verdict == "Miss"


def test_alone_a_pilot_and_a_ship_share_one_fight_from_either_sheet(brawl):
    oda = brawl.alone("Oda")
    ship = brawl.alone("Kite", kind="ship", parent=oda)
    before = brawl.everything()
    brawl.sheet = oda
    shot = brawl.attack(oda, "", 6, 6, 2, weapon="bomb")
    hit = brawl.press(brawl.player, "hit", target=ship, damage=2)
    brawl.sheet = ship
    assert [card.logged for card in brawl.waiting(brawl.player)] == [hit]
    brawl.press(brawl.player, "answer", attack=hit, choice="stand")
    assert (brawl.strain(ship), build_of(oda).play["shots"]) == (2, 1)
    brawl.undo_on_sheet(ship)
    brawl.press(brawl.player, "undo", attack=shot)
    assert brawl.everything() == before


def test_a_label_heads_the_attackers_rolls_even_those_made_later(brawl):
    logged = brawl.attack(brawl.ansa, brawl.thug, real=9, label="From the roof")
    brawl.press(brawl.player, "answer", attack=logged, real=4)
    labels = [roll.label for roll in brawl.ansa.rolls.order_by("created_at")]
    assert labels == ["From the roof (Attack)", "From the roof (Damage)"]


def test_a_roll_that_waited_for_someone_elses_answer_is_still_its_players(brawl):
    brawl.move("set-up", real_dice=1)
    nimble = brawl.enemy(nimble=1)
    logged = brawl.attack(brawl.ansa, nimble, 4, 4)
    brawl.press(brawl.gm, "answer", 3, attack=logged.pk, real=2)
    assert brawl.ansa.rolls.get(label="Damage").actor == brawl.player
