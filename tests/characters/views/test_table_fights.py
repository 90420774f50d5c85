"""Attacks at the table, in the small game of tests/skirmish.py: its rows, dialogs and log."""

import pytest

from benchmarks.table_page import element_in
from characters.models import LoggedAttack, Roll
from tests.characters.operations.attacks.conftest import brawl, skirmish
from tests.tabletop import words_in
from tests.world import client_for

__all__ = ["brawl", "skirmish"]


def entry(watcher, logged):
    return watcher.markup(f"log-attack-{logged.pk}")


def test_an_attack_is_one_entry_whose_dialog_leads_to_its_rolls(brawl):
    logged = brawl.attack(brawl.ansa, brawl.thug, 4, 4, 3)
    gm = brawl.watch()
    assert gm.markup("log-list").count("<li") == 2  # with the thug's arrival
    said = "Ansa attacked Thug (Gun): Hurt Attack: 9 · Needed: 7 · Armour: 1"
    assert words_in(entry(gm, logged)).startswith(said)
    dialog = gm.dialog(f"attacks/{logged.pk}").text
    assert [f"rolls/{roll.pk}/" in dialog for roll in Roll.objects.all()] == [True, True]


def test_a_player_reads_the_enemys_numbers_only_while_the_gm_shows_them(brawl):
    logged = brawl.attack(brawl.ansa, brawl.thug, 4, 4, 3)
    player = brawl.watch(brawl.fellow)
    assert "Armour" not in entry(player, logged)
    brawl.watch().post(action="set-up", whole=1, numbers_shown=1)
    assert "Armour: 1" in entry(player, logged)
    brawl.watch().post(action="set-up", whole=1)
    assert "Armour" not in entry(player, logged)


def test_an_undone_attack_is_struck_through_for_everyone_and_only_its_maker_has_undo(brawl):
    logged = brawl.attack(brawl.ansa, brawl.thug, 4, 4, 3)
    gm, player, fellow = (brawl.watch(user) for user in (brawl.gm, brawl.player, brawl.fellow))
    assert ["fight-undo" in entry(one, logged) for one in (gm, player, fellow)] == [
        True,
        True,
        False,
    ]
    assert fellow.post(action="fight-undo", attack=logged.pk).status_code == 403
    gm.post(action="fight-undo", attack=logged.pk)
    assert brawl.wounds() == 0
    for watcher in (gm, player, fellow):
        assert 'class="item undone"' in entry(watcher, logged)
        assert "Undone by the GM" in entry(watcher, logged)
        assert "Undone: Ansa attacked Thug" in watcher.text("latest")
        assert "fight-undo" not in entry(watcher, logged)


def test_a_point_spent_on_a_miss_turns_its_entry_into_a_hit(brawl):
    logged = brawl.attack(brawl.ansa, brawl.thug, 2, 2)
    watcher = brawl.watch(brawl.fellow)
    assert "Miss" in entry(watcher, logged)
    brawl.push(brawl.ansa, logged, "attack", 3)
    assert "Hurt" in entry(watcher, logged)
    assert watcher.differences() == []


def test_an_attack_waits_above_the_log_and_on_its_row_until_the_gm_answers_for_the_player(brawl):
    gm = brawl.watch()
    fields = {"attacker": brawl.thug, "target": brawl.ansa.pk, "weapon": "gun"}
    assert gm.post(action="fight-attack", real=9, **fields)["X-Rolled"]
    logged = LoggedAttack.objects.get()
    for number in range(41):
        brawl.act(brawl.brin, "roll", 1, 1, knack="knack:hands", label=f"Roll {number}")
    assert "Waits for Ansa" in gm.text(f"row-{brawl.thug}")
    assert "Thug attacked Ansa (Gun) Waits for Ansa Answer" in gm.text("waiting")
    assert "Answer" not in brawl.watch(brawl.fellow).text("waiting")
    gm.post(action="fight-answer", attack=logged.pk, choice="stand")
    assert "Waits for the GM" in gm.text("waiting")  # for the real dice of its damage
    gm.post(action="fight-answer", attack=logged.pk, choice="roll", real=4)
    assert brawl.strain(brawl.ansa) == 4
    assert "Strain 4" in gm.text(f"row-{brawl.ansa.pk}")
    assert "Waits" not in gm.text()


def test_a_hit_that_waits_for_a_nod_is_applied_from_the_log(brawl):
    brawl.move("set-up", nod=1)
    logged = brawl.attack(brawl.ansa, brawl.thug, 4, 4, 3)
    gm = brawl.watch()
    assert "With your nod: Hurt Attack: 9 · Needed: 7 · Armour: 1 Apply" in gm.text("waiting")
    assert "Hurt" not in brawl.watch(brawl.player).text()
    assert "X-Rolled" not in gm.post(action="fight-nod", attack=logged.pk)
    assert brawl.wounds() == 2


def test_a_secret_attack_leaves_no_trace_for_those_who_have_no_part_in_it(brawl):
    done = brawl.attack(brawl.ansa, brawl.thug, 4, 4, 3, gm_only=1)
    waiting = brawl.attack(brawl.thug, brawl.ansa, 4, 4, gm_only=1)
    fellow = brawl.watch(brawl.fellow)
    assert not any(word in fellow.markup() for word in ("attacks/", "log-attack", "Waits"))
    for logged in (done, waiting):
        assert fellow.dialog(f"attacks/{logged.pk}").status_code == 404
    assert "GM only" in entry(brawl.watch(brawl.player), done)


def test_the_attack_dialog_lists_who_can_be_attacked_and_is_only_for_whoever_plays(brawl):
    hidden = brawl.enemy(name="Lurker", hidden=1)
    player = brawl.watch(brawl.player)
    shown = words_in(player.dialog("aim", who=brawl.ansa.pk).text)
    assert shown.startswith("Attack with Ansa Thug Typed numbers")
    assert "50%" not in shown
    assert "50% to hit" in words_in(brawl.watch().dialog("aim", who=brawl.thug).text)
    for who in (brawl.brin.pk, brawl.thug):
        assert player.dialog("aim", who=who).status_code == 403
    for name in ("aim", "menu"):
        unseen, unknown = (words_in(player.dialog(name, who=who).text) for who in (hidden, 99))
        assert unseen == unknown


@pytest.mark.parametrize("damage", [3, 5])
def test_without_a_script_a_hit_leads_to_its_result_over_the_table(brawl, damage):
    gm = client_for(brawl.gm)
    assert 'value="fight-hit"' in gm.get(f"{brawl.url}hit/", {"who": brawl.thug}).text
    fields = {"action": "fight-hit", "target": brawl.thug, "damage": damage, "key": "page"}
    page = gm.post(f"{brawl.url}act/", fields, follow=True).text
    assert brawl.wounds() == damage - 1
    assert "An attack on Thug" in element_in(page, "drawer")
    assert 'id="rows"' in page
