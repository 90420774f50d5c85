"""The table through the app: who sees what, retries, undo, and the cost of a page."""

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.models import Character, PlayEvent, Roll
from characters.operations import play
from characters.operations.encounter import undo_move
from characters.presenters.table_rows import Roster
from rulesets.core import BadInput
from rulesets.core.stat_lines import Field, Form
from tests.characters.operations.test_races import race, refused
from tests.rulesets.fuzzer.offers import offers_in
from tests.tabletop import GAMES, LiveTable, Loaded, demo_plan, fields_of, words_in
from tests.world import SMUGGLER, build_of, client_for

pytestmark = pytest.mark.django_db
every_game = pytest.mark.parametrize("game", GAMES)


def page(live_table, user):
    return client_for(user).get(live_table.url).content.decode()


def post(live_table, user, **fields):
    return client_for(user).post(f"{live_table.url}act/", fields, headers={"HX-Request": "true"})


def on_sheet(live_table, character, action, **fields):
    return play.act(live_table.access_to(character), action, fields_of(fields))


@every_game
def test_players_see_the_order_and_nothing_that_is_the_gms_alone(game):
    live_table = LiveTable(game)
    for kind in live_table.screen().kinds:
        live_table.move("add-foe", kind=kind.key, name=f"Seen {kind.key}", note="Bribable")
    live_table.move("add-foe", kind=kind.key, name="Ambusher", hidden=1)
    live_table.npc("Mastermind")
    warden = live_table.npc("Warden")
    live_table.move("add-npc", npc=warden.pk)
    live_table.move("start")
    ours = page(live_table, live_table.gm)
    theirs = page(live_table, live_table.player)
    for secret in ("Ambusher", "Waiting unseen", warden.get_absolute_url(), "why/?who=1&"):
        assert secret in ours
        assert secret not in theirs
    for known in ("Ansa", "Brin", "Warden", f"Seen {kind.key}", "Acting"):
        assert known in theirs
    gm, player = live_table.watch(), live_table.watch(live_table.player)
    assert "Mastermind" in gm.dialog("add").text
    assert "Bribable" in gm.dialog("menu", who=1).text
    for who in (1, warden.pk):
        assert player.dialog("why", who=who, figure=0).status_code == 404
        assert "pips" not in player.markup(f"row-{who}")
    live_table.move("set-up", numbers_shown=1)
    for who in (1, warden.pk):
        assert player.dialog("why", who=who, figure=0).status_code == 200
        assert "pips" in player.markup(f"row-{who}")
        assert "Bribable" not in player.dialog("menu", who=who).text
    assert not any(secret in player.markup() for secret in ("Ambusher", warden.get_absolute_url()))


@every_game
def test_a_private_sheet_is_only_named_except_to_its_player_and_the_gm(game):
    live_table = LiveTable(game)
    brin = live_table.brin
    Character.objects.filter(pk=brin.pk).update(visibility="private")
    player = live_table.watch(live_table.player)
    assert "Brin" not in player.text()
    live_table.move("start")
    assert player.text(f"row-{brin.pk}").split()[0] == "Brin"
    assert not any(mark in player.markup(f"row-{brin.pk}") for mark in ("pips", "href"))
    assert player.dialog("why", who=brin.pk, figure=0).status_code == 404
    assert "Brin" not in player.dialog("best").text + player.dialog("menu", who=brin.pk).text
    for user in (live_table.fellow, live_table.gm):
        assert brin.get_absolute_url() in page(live_table, user)
        assert "Brin" in live_table.watch(user).dialog("best").text
    for turn in live_table.screen(live_table.player).order:
        if turn.who != str(live_table.ansa.pk):
            assert turn.hint in ("", "Rolled by Brin")
            assert game != "fate" or not turn.score


@every_game
def test_every_row_has_three_numbers_that_open_and_dialogs_that_are_drawn(game):
    live_table = LiveTable(game)
    for part in demo_plan(live_table.game)["characters"]:
        if part["file"].get("kind") == "ship":
            live_table.active(part["file"]["traits"], kind="ship", unowned=True, as_is=True)
    for kind in live_table.screen().kinds:
        live_table.move("add-foe", kind=kind.key)
    live_table.move("add-npc", npc=live_table.npc("Warden").pk, hidden=1)
    gm = live_table.watch()
    members = [one for group in Roster(live_table.screen()).groups for one in group.members]
    assert len(members) == Character.objects.count() + len(live_table.screen().kinds)
    for row in (row for member in members for row in member.rows):
        assert len(row.figures) == 3, row.name
        for place, figure in enumerate(row.figures):
            assert figure.label in words_in(gm.dialog("why", who=row.key, figure=place).text)
        for name in ("aim", "hit", "menu"):
            assert row.name in words_in(gm.dialog(name, who=row.key).text)


@every_game
def test_who_is_best_rolls_only_for_whoever_plays_and_group_actions_run(game):
    live_table = LiveTable(game)
    screen = live_table.screen()
    _, aptitude = screen.best_at(next(iter(screen.skills)))[0]
    fields = {
        "action": aptitude.roll.action,
        **aptitude.roll.fixed,
        "character": live_table.ansa.pk,
    }
    assert post(live_table, live_table.fellow, **fields).status_code == 403
    assert post(live_table, live_table.player, **fields)["X-Rolled"]
    for skill in screen.skills:
        assert len(screen.best_at(skill)) in (0, 2)
    for name, _ in live_table.game.play.group_actions:
        assert post(live_table, live_table.gm, action="group", name=name).status_code == 200


def test_a_ships_numbers_do_not_give_away_a_pilots_private_sheet():
    live_table = LiveTable("d6")
    ship = live_table.ship()
    Character.objects.filter(pk=live_table.ansa.pk).update(status="retired")
    Character.objects.filter(pk=live_table.brin.pk).update(visibility="private")
    evade = {"who": ship.pk, "figure": 1}
    assert (
        "With Brin at the helm" in live_table.watch(live_table.fellow).dialog("why", **evade).text
    )
    player = live_table.watch(live_table.player)
    assert "? Guns ? Evade 4D Hull" in player.text(f"row-{ship.pk}")
    assert "Brin" not in player.dialog("why", **evade).text


def test_sides_are_listed_in_the_order_that_they_act_with_the_unseen_last():
    live_table = LiveTable("d6")
    live_table.move("add-foe", kind="person", name="Lurker", hidden=1)
    live_table.move("add-foe", kind="person", name="Guard")
    live_table.move("start", party=9, foes=14)
    live_table.move("next-turn")
    live_table.move("done", live_table.player, who=live_table.ansa.pk)
    groups = Roster(live_table.screen()).groups
    assert [(group.title, group.note, group.acting) for group in groups] == [
        ("The enemy", "Initiative 14 · has acted", False),
        ("The party", "Initiative 9", True),
        ("Waiting unseen", "Players know nothing of these", False),
    ]
    gm = live_table.watch()
    assert "Done" in gm.text(f"row-{live_table.ansa.pk}")
    assert "Done" not in gm.text(f"row-{live_table.brin.pk}")


def test_a_rows_menu_shows_reserved_points_as_the_sheet_does():
    live_table = LiveTable("d6")
    smuggler = live_table.active()
    live_table.ask(smuggler, {"skill:dodge": "0D+1"})  # 3 of its 5 points, at 3D+1
    shown = "Character Points (3 more reserved) 2"
    assert shown in words_in(live_table.watch().dialog("menu", who=smuggler.pk).text)


def test_the_best_at_a_skill_comes_first_as_wounds_leave_them():
    live_table = LiveTable("d6")
    Character.objects.update(status="retired")
    live_table.active(SMUGGLER | {"skill:blaster": "1D+2"}, name="Steady")
    sharp = live_table.active(name="Sharp")

    def ranking():
        best = live_table.screen().best_at("skill:blaster")
        return [
            (str(character_access.character), skill.value.shown) for character_access, skill in best
        ]

    assert ranking() == [("Sharp", "5D+1"), ("Steady", "5D")]
    on_sheet(live_table, sharp, "resist", damage=15, real=10)
    assert ranking() == [("Steady", "5D"), ("Sharp", "4D+1")]


@every_game
def test_the_screen_takes_as_many_queries_for_sixty_characters_as_for_six(game):
    live_table = LiveTable(game)
    traits = demo_plan(live_table.game)["characters"][0]["file"]["traits"]

    def queries(size):
        for number in range(Character.objects.count(), size):
            npc = {"kind": "npc", "unowned": True} if number % 3 == 0 else {}
            who = live_table.draft(traits, name=f"Recruit {number}", **npc)
            Character.objects.filter(pk=who.pk).update(status="active")
            Roll.objects.create(
                character=who, campaign=live_table.campaign, actor=live_table.gm, data={}
            )
            if number % 18 == 3:
                live_table.move("add-npc", npc=who.pk)
        counts = []
        for client in map(client_for, (live_table.gm, live_table.player)):
            with CaptureQueriesContext(connection) as made:
                assert client.get(live_table.url).status_code == 200
            counts.append(len(made))
        return counts

    live_table.move("start")
    assert queries(6) == queries(60)


def test_a_gm_only_roll_is_for_the_gm_and_its_roller():
    live_table = LiveTable("d6")
    on_sheet(live_table, live_table.ansa, "roll", code="3D", label="Open roll")
    secret = on_sheet(live_table, live_table.ansa, "roll", code="3D", label="Sly roll", gm_only=1)
    live_table.move("add-foe", kind="person", name="Guard")
    live_table.move("roll", foe=1, stat="attack")
    live_table.move("roll", foe=1, stat="dodge", gm_only=1)
    fellows = page(live_table, live_table.fellow)
    assert "Open roll" in fellows
    assert "Guard: Attack" in fellows
    for hidden in ("Sly roll", "Guard: Dodge", "4D: wild"):
        assert hidden in page(live_table, live_table.gm)
        assert hidden not in fellows
    assert "Sly roll" in page(live_table, live_table.player)
    link = f"{live_table.url}rolls/{secret.event.roll.pk}/"
    assert client_for(live_table.fellow).get(link).status_code == 404


def hurt_party():
    live_table = LiveTable("ush")
    for character in (live_table.ansa, live_table.brin):
        on_sheet(live_table, character, "damage", amount=7)
    return live_table


def damage(live_table):
    return [build_of(character).play["damage"] for character in (live_table.ansa, live_table.brin)]


def test_heal_all_heals_the_party_once_however_often_it_is_sent():
    live_table = hurt_party()
    villain = live_table.npc("Villain")
    on_sheet(live_table, villain, "damage", amount=7)
    live_table.move("group", name="heal-all", key="once")
    on_sheet(live_table, live_table.brin, "damage", amount=2)
    live_table.move("group", name="heal-all", key="once")
    assert damage(live_table) == [0, 2]
    assert build_of(villain).play["damage"] == 7


@pytest.mark.django_db(transaction=True)
def test_moves_at_the_same_moment_all_count_but_a_repeat_does_not():
    live_table = hurt_party()
    live_table.move("start")
    rounds = [lambda key=key: live_table.move("next-round", key=key) for key in "aabc"]
    assert not refused(
        race(*rounds, lambda: on_sheet(live_table, live_table.brin, "damage", amount=1))
    )
    assert live_table.screen().encounter.round == 4
    assert damage(live_table) == [7, 8]


def test_a_group_action_that_one_sheet_refuses_changes_no_sheet(monkeypatch):
    live_table = hurt_party()
    actions = live_table.game.play.actions
    heal = actions["heal-all"]

    def choosy(scene, params, dice):
        if scene.build.name == "Brin":
            raise BadInput("Not now.")
        return heal(scene, params, dice)

    monkeypatch.setitem(actions, "heal-all", choosy)
    with pytest.raises(BadInput, match="because of Brin: Not now"):
        live_table.move("group", name="heal-all")
    assert damage(live_table) == [7, 7]
    assert not PlayEvent.objects.filter(action="heal-all")


def test_undo_takes_a_group_action_off_every_sheet_unless_someone_has_acted_since():
    live_table = hurt_party()
    live_table.move("group", name="heal-all")
    for _ in range(2):
        undo_move(live_table.gm_access, 1, "undo")
    assert damage(live_table) == [7, 7]
    assert 'class="item undone"' in live_table.watch(live_table.player).markup("log-1")
    assert "Undone" in live_table.watch().text("log-1")
    live_table.move("group", name="heal-all")
    with pytest.raises(BadInput, match="Only the last"):
        undo_move(live_table.gm_access, 1)
    on_sheet(live_table, live_table.ansa, "damage", amount=1)
    with pytest.raises(BadInput, match="Ansa has acted since"):
        undo_move(live_table.gm_access, 3)
    assert damage(live_table) == [1, 0]


@every_game
def test_the_end_of_an_encounter_can_be_undone_whole(game):
    live_table = LiveTable(game)
    live_table.move("add-foe", kind=live_table.screen().kinds[0].key, copies=2)
    if game == "fate":
        live_table.move("add-aspect", text="Smoke")
        live_table.move("add-zone", name="Orbit")
    live_table.move("start")
    gm = live_table.watch()
    before = live_table.screen().encounter, gm.text("roster"), live_table.screen().panel
    gm.post(action="group", name=live_table.game.encounter.closing)
    assert not live_table.screen().encounter.foes
    (undo,) = (one for one in offers_in(gm.markup("screen-dock")) if one.action == "undo-move")
    assert gm.post(**undo.fixed).status_code == 200
    assert (live_table.screen().encounter, gm.text("roster"), live_table.screen().panel) == before


def test_an_ended_encounter_comes_back_even_if_a_sheet_has_moved_on_and_says_whose():
    live_table = LiveTable("d6")
    live_table.move("add-foe", kind="person")
    live_table.move("start")
    for character in (live_table.ansa, live_table.brin):
        on_sheet(live_table, character, "stun")
    live_table.move("group", name="end-fight")
    on_sheet(live_table, live_table.brin, "set", wound="wounded")
    undo_move(live_table.gm_access, 3)
    assert (live_table.screen().encounter.round, len(live_table.screen().encounter.foes)) == (1, 1)
    assert [build_of(one).play["stuns"] for one in (live_table.ansa, live_table.brin)] == [[2], []]
    assert "having acted since: Brin." in live_table.watch().text("latest")


def test_a_move_on_the_partys_state_is_undone_unless_that_has_changed_since():
    live_table = LiveTable("eote")
    on_sheet(live_table, live_table.ansa, "destiny-set", light=2, dark=1)
    live_table.move("flip", side="dark")
    undo_move(live_table.gm_access, 1)
    assert "2 light: flip 1 dark" in live_table.watch().text("destiny")
    live_table.move("flip", side="dark")
    on_sheet(live_table, live_table.ansa, "destiny-set", light=5, dark=5)
    with pytest.raises(BadInput, match="changed this since"):
        undo_move(live_table.gm_access, 3)


@pytest.mark.parametrize("where", ["table", "sheet"])
def test_in_a_game_without_attacks_a_hit_on_a_sheet_is_logged_and_struck_when_undone(
    monkeypatch, where
):
    live_table = LiveTable("ush")
    hit = Form("damage", "Hit", (Field("amount", "Damage"),))
    monkeypatch.setattr(live_table.game, "attacks", None)
    monkeypatch.setattr(live_table.game.encounter, "sheet_hit", lambda build: hit)
    gm = live_table.watch()
    assert "aim/" not in gm.markup()
    (offer,) = offers_in(gm.dialog("hit", who=live_table.ansa.pk).text)
    for _ in range(2):
        gm.post(**offer.fixed | {"amount": 3, "key": "once"})
    assert build_of(live_table.ansa).play["damage"] == 3
    assert gm.markup("log-list").count("<li") == 1
    if where == "table":
        gm.post(action="undo-move", move=1)
    else:
        play.undo_action(live_table.access_to(live_table.ansa), PlayEvent.objects.get().pk)
    assert build_of(live_table.ansa).play["damage"] == 0
    assert "Undone" in gm.text("log-1")
    assert "undo-move" not in gm.markup()


def test_a_new_round_wears_stuns_off_the_party_and_the_npcs_in_the_fight():
    live_table = LiveTable("d6")
    fighting = live_table.npc("Warden")
    elsewhere = live_table.npc("Clerk")
    live_table.move("add-npc", npc=fighting.pk)
    live_table.move("start")
    for character in (live_table.ansa, fighting, elsewhere):
        on_sheet(live_table, character, "stun")
    live_table.move("next-round")
    stuns = [build_of(one).play["stuns"] for one in (live_table.ansa, fighting, elsewhere)]
    assert stuns == [[1], [1], [2]]


def test_an_npc_that_leaves_play_leaves_the_order():
    live_table = LiveTable("fate")
    warden = live_table.npc("Warden")
    live_table.move("add-npc", npc=warden.pk)
    live_table.move("start")
    Character.objects.filter(pk=warden.pk).update(status="dead")
    assert [turn.name for turn in live_table.screen().order] == ["Ansa", "Brin"]
    assert "Warden</a>" not in page(live_table, live_table.gm)
    live_table.move("next-round")


def test_fate_players_add_and_invoke_aspects_but_not_hidden_ones():
    live_table = LiveTable("fate")
    live_table.move("add-aspect", text="Mined floor", hidden=1, invokes=2)
    live_table.move("add-aspect", live_table.player, text="Smoke <b>", invokes=1, hidden=1)
    assert "Smoke &lt;b&gt;" in page(live_table, live_table.fellow)
    assert "Mined" not in page(live_table, live_table.fellow)
    live_table.move("invokes", live_table.fellow, aspect=2, side="party", by=-1)
    assert build_of(live_table.brin).play["invokes"] == {"Smoke <b>": 1}
    assert live_table.screen().panel["aspects"][1].party == 0
    with pytest.raises(BadInput, match="left the scene"):
        live_table.move("invokes", live_table.player, aspect=1, side="party", by=1)
    with pytest.raises(PermissionDenied):
        live_table.move("reveal-aspect", live_table.player, aspect=1)
    live_table.move("reveal-aspect", aspect=1)
    assert "Mined floor" in page(live_table, live_table.fellow)


def test_destiny_flips_at_the_table_show_on_the_sheets():
    live_table = LiveTable("eote")
    on_sheet(live_table, live_table.ansa, "destiny-set", light=2, dark=1)
    live_table.move("flip", live_table.player, side="light")
    with pytest.raises(BadInput):
        live_table.move("flip", live_table.player, side="dark")
    live_table.campaign.refresh_from_db()
    assert [live_table.campaign.shared_play[side] for side in ("light", "dark")] == [1, 2]


def test_a_plain_post_works_and_a_refusal_names_its_cause():
    live_table = LiveTable("d6")
    gm = client_for(live_table.gm)
    url = f"{live_table.url}act/"
    done = gm.post(url, {"do": "action=add-foe&kind=person&name=Guard"}, follow=True)
    assert "<b>Guard</b>" in done.content.decode()
    refused = post(live_table, live_table.gm, action="add-foe", kind="person", attack="lots")
    assert refused.status_code == 422
    assert "is not a die code" in refused.content.decode()
    assert post(live_table, live_table.gm, action="roll", character="nobody").status_code == 404
    assert post(live_table, live_table.player, action="undo-move", move=1).status_code == 403


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("game", "fields", "said"),
    [
        ("d6", {"stat": "attack", "real": "17"}, " 17."),
        ("ush", {"real": "6 5 5 2 1"}, "3 successes"),
        ("fate", {"stat": "Attack", "real": "- - - 0"}, "Mediocre"),  # +1, and +2 for three
        ("eote", {"real": "2s"}, "for 8 damage"),
    ],
)
def test_a_stat_line_rolls_the_gms_real_dice(game, fields, said):
    live_table = LiveTable(game)
    live_table.move("add-foe", kind=live_table.screen().kinds[0].key)
    live_table.move("roll", foe=1, dice=Loaded(), **fields)
    line = live_table.screen().stored.log[-1]
    assert said in line.text and "real dice" in line.detail


def test_the_gm_sees_the_damage_before_nodding_and_a_player_does_not():
    live_table = LiveTable("eote")
    live_table.move("add-foe", kind="rival", soak=1, threshold=12)
    live_table.move("set-up", nod=1)
    punch = {"attacker": live_table.ansa.pk, "target": "1", "weapon": "unarmed", "real": "2s"}
    player = live_table.watch(live_table.player)
    player.post(action="fight-attack", **punch)
    # Brawn 2 and 2 successes, less soak 1.
    assert "Damage: 4 · Soak: 1 · Rival: 3/12 wounds" in live_table.watch().text("waiting")
    assert "Soak" not in player.text("waiting")


def test_a_row_has_a_sheets_wounds_and_an_enemy_ship_first_aims_at_a_ship():
    live_table = LiveTable("eote")
    model = {"ship:yt-1300-light-freighter": 1}
    moth = live_table.active(model, kind="ship", name="Moth", unowned=True, play={"hull": 6})
    live_table.move("add-foe", kind="ship")
    gm = live_table.watch()
    assert "6/22 hull, 0/15 strain" in gm.text(f"row-{moth.pk}")
    offer = offers_in(gm.dialog("aim", who="1").text)[0]
    assert offer.fixed["target"] == [str(moth.pk)]
