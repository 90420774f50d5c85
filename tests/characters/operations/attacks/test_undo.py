"""Taking an attack back, from the log and from a sheet's own Undo."""

from datetime import date

import pytest

from characters.models.encounter import tabletop_of
from characters.operations import game_sessions, play, undoing
from characters.operations.encounter import undo_move
from characters.queries.game_sessions import SessionReport, Share
from rulesets.core import BadInput
from tests.world import build_of


@pytest.mark.parametrize("way", ["attacker", "gm", "sheet"])
def test_undo_restores_the_enemy_and_the_attackers_state_points_and_gear(brawl, way):
    before = brawl.everything()
    logged = brawl.attack(brawl.ansa, brawl.thug, 2, 2, weapon="bomb")
    brawl.push(brawl.ansa, logged, "attack", 5)
    assert (brawl.wounds(), brawl.xp(brawl.ansa), build_of(brawl.ansa).gear) == (4, 2, ())
    if way == "sheet":
        brawl.undo_on_sheet(brawl.ansa)
        assert (brawl.wounds(), brawl.xp(brawl.ansa)) == (0, 3)
        assert brawl.card(logged, brawl.player).verdict == "Miss"
        brawl.undo_on_sheet(brawl.ansa)
    else:
        brawl.press(brawl.gm if way == "gm" else brawl.player, "undo", attack=logged)
    assert brawl.everything() == before
    card = brawl.card(logged, brawl.fellow)
    assert card.status == ("Undone by the GM" if way == "gm" else "Undone")
    assert not card.hurt
    assert not brawl.ansa.events.filter(undone_at=None).exists()


def test_undoing_twice_refunds_once(brawl):
    logged = brawl.attack(brawl.thug, brawl.ansa, 4, 4)
    brawl.press(brawl.player, "answer", attack=logged, choice="duck")
    brawl.press(brawl.gm, "undo", attack=logged)
    brawl.press(brawl.gm, "undo", attack=logged)
    assert brawl.xp(brawl.ansa) == 3
    with pytest.raises(BadInput, match="has been undone"):
        brawl.press(brawl.player, "answer", attack=logged, choice="stand")


def test_a_point_that_the_gm_has_already_handed_back_is_not_refunded_again(brawl):
    logged = brawl.attack(brawl.ansa, brawl.thug, 2, 2)
    spent = brawl.push(brawl.ansa, logged, "attack", 5).entry
    undoing.undo(brawl.access_to(brawl.ansa, brawl.gm), spent.sequence)
    brawl.press(brawl.player, "undo", attack=logged)
    assert (brawl.xp(brawl.ansa), brawl.wounds()) == (3, 0)


@pytest.mark.parametrize("typed", [False, True])
def test_a_targets_undo_takes_back_only_their_answer_so_the_attack_waits_again(brawl, typed):
    if typed:
        logged = brawl.press(brawl.gm, "hit", target=brawl.ansa, total=8, damage=2)
    else:
        logged = brawl.attack(brawl.thug, brawl.ansa, 4, 4)
    brawl.press(brawl.player, "answer", attack=logged, choice="duck")
    brawl.undo_on_sheet(brawl.ansa)
    assert brawl.xp(brawl.ansa) == 3
    assert brawl.card(logged, brawl.player).question.key == "defence"
    with pytest.raises(BadInput, match="Nothing of yours"):
        brawl.press(brawl.player, "undo", attack=logged)


def test_a_roll_that_was_taken_back_takes_no_points_and_cannot_rejoin_the_attack(brawl):
    logged = brawl.attack(brawl.thug, brawl.ansa, 4, 4)
    dodged = brawl.press(brawl.player, "answer", 4, 4, 1, attack=logged, choice="dodge")
    brawl.press(brawl.player, "undo", attack=logged)
    brawl.press(brawl.player, "answer", 2, attack=logged, choice="stand")
    with pytest.raises(BadInput, match="taken back"):
        brawl.act(brawl.ansa, "push", roll=dodged.rolls["defence"])
    assert (brawl.strain(brawl.ansa), brawl.xp(brawl.ansa)) == (2, 3)


def test_undoing_a_point_on_a_dodge_lets_the_hit_land_again(brawl):
    logged = brawl.attack(brawl.thug, brawl.ansa, 4, 4)
    brawl.press(brawl.player, "answer", 4, 4, 5, attack=logged, choice="dodge")
    brawl.push(brawl.ansa, logged, "defence")
    brawl.undo_on_sheet(brawl.ansa)
    assert (brawl.strain(brawl.ansa), brawl.xp(brawl.ansa)) == (5, 3)
    assert brawl.ansa.rolls.get().summary == "8"


def test_a_sheets_undo_does_not_reach_past_an_attack_to_the_action_before_it(brawl):
    earlier = brawl.act(brawl.ansa, "strain", to=9)
    brawl.attack(brawl.thug, brawl.ansa, 4, 4, 2)
    with pytest.raises(BadInput, match="Only the last action"):
        play.undo_action(brawl.access_to(brawl.ansa), earlier.pk)
    brawl.undo_on_sheet(brawl.ansa)
    assert brawl.strain(brawl.ansa) == 9


def test_an_attack_that_was_set_aside_waits_again_when_that_is_undone(brawl):
    logged = brawl.attack(brawl.thug, brawl.ansa, 4, 4)
    brawl.press(brawl.gm, "drop", attack=logged)
    assert brawl.waiting(brawl.player) == []
    brawl.press(brawl.gm, "undo", attack=logged)
    assert [card.logged for card in brawl.waiting(brawl.player)] == [logged]


def test_undo_is_refused_whole_while_it_would_wipe_out_a_later_hit(brawl):
    first = brawl.attack(brawl.ansa, brawl.thug, 3, 3, 4, weapon="bomb")
    second = brawl.attack(brawl.brin, brawl.thug, 3, 3, 2)
    before = brawl.everything()
    with pytest.raises(BadInput, match="Thug changed after"):
        brawl.press(brawl.player, "undo", attack=first)
    assert brawl.everything() == before
    brawl.press(brawl.fellow, "undo", attack=second)
    brawl.press(brawl.player, "undo", attack=first)
    assert brawl.wounds() == 0


def test_undo_leaves_alone_what_has_changed_elsewhere_on_the_sheet(brawl):
    logged = brawl.attack(brawl.ansa, brawl.thug, 3, 3, 4)
    brawl.act(brawl.ansa, "strain", to=2)
    brawl.press(brawl.player, "undo", attack=logged)
    assert build_of(brawl.ansa).play == {"shots": 0, "strain": 2}


def test_a_recorded_game_session_closes_its_attacks_but_one_that_waits_is_still_answered(brawl):
    done = brawl.attack(brawl.ansa, brawl.thug, 3, 3, 4)
    waiting = brawl.attack(brawl.thug, brawl.ansa, 4, 4)
    report = SessionReport(date=date(2024, 5, 4), shares={brawl.ansa.pk: Share(present=True)})
    watcher = brawl.watch()
    assert "Undo" in watcher.text(f"log-attack-{done.pk}")
    game_sessions.record(brawl.gm_access, report)
    watcher.poll()
    assert "Undo" not in watcher.text(f"log-attack-{done.pk}")
    with pytest.raises(BadInput, match="game session has been recorded"):
        brawl.press(brawl.gm, "undo", attack=done)
    with pytest.raises(BadInput, match="has been recorded"):
        brawl.push(brawl.ansa, done, "damage")
    brawl.press(brawl.player, "answer", 2, attack=waiting, choice="stand")
    assert (brawl.wounds(), brawl.strain(brawl.ansa)) == (3, 2)
    assert brawl.press(brawl.player, "undo", attack=waiting).waiting
    assert brawl.strain(brawl.ansa) == 0


def test_someone_who_missed_the_game_session_cannot_undo_an_attack_that_it_closed(brawl):
    logged = brawl.attack(brawl.ansa, brawl.brin, 4, 4, user=brawl.gm)
    brawl.press(brawl.fellow, "answer", 2, attack=logged, choice="stand")
    report = SessionReport(date=date(2024, 5, 4), shares={brawl.ansa.pk: Share(present=True)})
    game_sessions.record(brawl.gm_access, report)
    with pytest.raises(BadInput, match="game session has been recorded"):
        brawl.undo_on_sheet(brawl.brin)


def test_only_the_gm_hands_back_the_points_of_a_hit_on_an_enemy_that_has_left(brawl):
    logged = brawl.attack(brawl.ansa, brawl.thug, 2, 2)
    brawl.push(brawl.ansa, logged, "attack", 5)
    brawl.move("remove-foe", foe=brawl.thug)
    with pytest.raises(BadInput, match="only the GM"):
        brawl.undo_on_sheet(brawl.ansa)
    brawl.press(brawl.gm, "undo", attack=logged)
    assert brawl.xp(brawl.ansa) == 3


def test_the_tables_undo_never_puts_back_an_enemy_as_it_was_before_an_attack(brawl):
    brawl.move("start")
    started = tabletop_of(brawl.gm_access.campaign).moves
    logged = brawl.attack(brawl.ansa, brawl.thug, 3, 3, 4)
    with pytest.raises(BadInput, match="Only the last move"):
        undo_move(brawl.gm_access, started)
    brawl.move("remove-foe", foe=brawl.thug)
    undo_move(brawl.gm_access, tabletop_of(brawl.gm_access.campaign).moves)
    assert brawl.wounds() == 3
    brawl.press(brawl.player, "undo", attack=logged)
    assert brawl.wounds() == 0
