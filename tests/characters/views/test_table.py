"""The table through the app: who sees what, retries, undo, and the cost of a page."""

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.models import Character, PlayEvent, Roll
from characters.operations import play
from characters.operations.encounter import undo_move
from rulesets.core import BadInput
from tests.characters.operations.test_races import race, refused
from tests.tabletop import GAMES, Evening, Loaded, demo_plan, fields_of
from tests.world import SMUGGLER, build_of, client_for

pytestmark = pytest.mark.django_db
every_game = pytest.mark.parametrize("game", GAMES)


def page(evening, user):
    return client_for(user).get(evening.url).content.decode()


def post(evening, user, **fields):
    return client_for(user).post(f"{evening.url}act/", fields, headers={"HX-Request": "true"})


def on_sheet(evening, character, action, **fields):
    return play.act(evening.access_to(character), action, fields_of(fields))


@every_game
def test_players_see_the_order_and_nothing_that_is_the_gms_alone(game):
    evening = Evening(game)
    for kind in evening.screen().kinds:
        evening.move("add-foe", kind=kind.key, name=f"Seen {kind.key}", note="Bribable")
    evening.move("add-foe", kind=kind.key, name="Ambusher", hidden=1)
    evening.npc("Mastermind")
    warden = evening.npc("Warden")
    evening.move("add-npc", npc=warden.pk)
    evening.move("start")
    ours, theirs = page(evening, evening.gm), page(evening, evening.player)
    for secret in ("Bribable", "Ambusher", "Mastermind", warden.get_absolute_url(), "Set by hand"):
        assert secret in ours
        assert secret not in theirs
    for known in ("Ansa", "Brin", "Warden", f"Seen {kind.key}", "Acting"):
        assert known in theirs


@every_game
def test_a_private_sheet_is_on_the_screen_only_for_its_player_and_the_gm(game):
    evening = Evening(game)
    Character.objects.filter(pk=evening.brin.pk).update(visibility="private")
    evening.move("start")
    for user, names in ((evening.player, ["Ansa"]), (evening.fellow, ["Ansa", "Brin"])):
        screen = evening.screen(user)
        assert [str(card.member.character) for card in screen.party] == names
        assert [str(character_access.character) for character_access, _ in screen.best] == names
    assert evening.brin.get_absolute_url() not in page(evening, evening.player)
    assert evening.brin.get_absolute_url() in page(evening, evening.gm)
    for turn in evening.screen(evening.player).order:
        if turn.who != str(evening.ansa.pk):
            assert turn.hint in ("", "Rolled by Brin")
            assert game != "fate" or not turn.score


@every_game
def test_every_button_and_number_on_a_card_works(game):
    evening = Evening(game)
    for part in demo_plan(evening.game)["characters"]:
        if part["file"].get("kind") == "ship":
            evening.active(part["file"]["traits"], kind="ship", unowned=True, as_is=True)
    screen, gm = evening.screen(), client_for(evening.gm)
    for card in screen.party[1:]:
        who = card.member.character
        assert len(card.pools) >= 3
        for pool in card.pools:
            assert gm.get(f"{who.get_absolute_url()}why/", {"value": pool.id}).status_code == 200
        typed = {f.name: f.options[0][0] if f.options else 9 for f in card.hit.fields}
        fields = {"action": card.hit.action, **card.hit.fixed, **typed}
        assert post(evening, evening.gm, character=who.pk, **fields).status_code == 200
        assert who.events.count() == 1
    character_access, skill = next(
        pair for pair in screen.best if pair[0].character == evening.ansa
    )
    fields = {
        "action": skill.roll.action,
        **skill.roll.fixed,
        "character": character_access.character.pk,
    }
    assert post(evening, evening.fellow, **fields).status_code == 403
    assert post(evening, evening.player, **fields)["X-Rolled"]
    for skill in screen.skills:
        assert len(evening.screen(skill=skill).best) in (0, 2)
    for name, _ in evening.game.play.group_actions:
        assert post(evening, evening.gm, action="group", name=name).status_code == 200


def test_the_best_at_a_skill_comes_first_as_wounds_leave_them():
    evening = Evening("d6")
    Character.objects.update(status="retired")
    evening.active(SMUGGLER | {"skill:blaster": "1D+2"}, name="Steady")
    sharp = evening.active(name="Sharp")

    def ranking():
        best = evening.screen(skill="skill:blaster").best
        return [
            (str(character_access.character), skill.value.shown) for character_access, skill in best
        ]

    assert ranking() == [("Sharp", "5D+1"), ("Steady", "5D")]
    on_sheet(evening, sharp, "resist", damage=15, real=10)
    assert ranking() == [("Steady", "5D"), ("Sharp", "4D+1")]


@every_game
def test_the_screen_takes_as_many_queries_for_sixty_characters_as_for_six(game):
    evening = Evening(game)
    traits = demo_plan(evening.game)["characters"][0]["file"]["traits"]

    def queries(size):
        for number in range(Character.objects.count(), size):
            npc = {"kind": "npc", "unowned": True} if number % 3 == 0 else {}
            who = evening.draft(traits, name=f"Recruit {number}", **npc)
            Character.objects.filter(pk=who.pk).update(status="active")
            Roll.objects.create(character=who, campaign=evening.campaign, actor=evening.gm, data={})
            if number % 18 == 3:
                evening.move("add-npc", npc=who.pk)
        counts = []
        for client in map(client_for, (evening.gm, evening.player)):
            with CaptureQueriesContext(connection) as made:
                assert client.get(evening.url).status_code == 200
            counts.append(len(made))
        return counts

    evening.move("start")
    assert queries(6) == queries(60)


def test_a_poll_answers_only_when_something_has_happened():
    evening = Evening("ush")
    client = client_for(evening.player)
    for happening in (
        lambda: on_sheet(evening, evening.brin, "damage", amount=3),
        lambda: on_sheet(evening, evening.brin, "check", skill="observation"),
        lambda: evening.award(evening.brin, xp=2),
        lambda: evening.move("start"),
    ):
        seen = {"seen": evening.screen(evening.player).stamp}
        assert client.get(evening.url, seen).status_code == 204
        happening()
        assert client.get(evening.url, seen).status_code == 200


def test_a_gm_only_roll_is_for_the_gm_and_its_roller():
    evening = Evening("d6")
    on_sheet(evening, evening.ansa, "roll", code="3D", label="Open roll")
    secret = on_sheet(evening, evening.ansa, "roll", code="3D", label="Sly roll", gm_only=1)
    evening.move("add-foe", kind="person", name="Guard")
    evening.move("roll", foe=1, stat="attack")
    evening.move("roll", foe=1, stat="dodge", gm_only=1)
    fellows = page(evening, evening.fellow)
    assert "Open roll" in fellows
    assert "Guard: Attack" in fellows
    for hidden in ("Sly roll", "Guard: Dodge", "4D: wild"):
        assert hidden in page(evening, evening.gm)
        assert hidden not in fellows
    assert "Sly roll" in page(evening, evening.player)
    link = f"{evening.url}rolls/{secret.event.roll.pk}/"
    assert client_for(evening.fellow).get(link).status_code == 404


def hurt_party():
    evening = Evening("ush")
    for character in (evening.ansa, evening.brin):
        on_sheet(evening, character, "damage", amount=7)
    return evening


def damage(evening):
    return [build_of(character).play["damage"] for character in (evening.ansa, evening.brin)]


def test_heal_all_heals_the_party_once_however_often_it_is_sent():
    evening = hurt_party()
    villain = evening.npc("Villain")
    on_sheet(evening, villain, "damage", amount=7)
    evening.move("group", name="heal-all", key="once")
    on_sheet(evening, evening.brin, "damage", amount=2)
    evening.move("group", name="heal-all", key="once")
    assert damage(evening) == [0, 2]
    assert build_of(villain).play["damage"] == 7


@pytest.mark.django_db(transaction=True)
def test_moves_at_the_same_moment_all_count_but_a_repeat_does_not():
    evening = hurt_party()
    evening.move("start")
    rounds = [lambda key=key: evening.move("next-round", key=key) for key in "aabc"]
    assert not refused(race(*rounds, lambda: on_sheet(evening, evening.brin, "damage", amount=1)))
    assert evening.screen().encounter.round == 4
    assert damage(evening) == [7, 8]


def test_a_group_action_that_one_sheet_refuses_changes_no_sheet(monkeypatch):
    evening = hurt_party()
    actions = evening.game.play.actions
    heal = actions["heal-all"]

    def choosy(scene, params, dice):
        if scene.build.name == "Brin":
            raise BadInput("Not now.")
        return heal(scene, params, dice)

    monkeypatch.setitem(actions, "heal-all", choosy)
    with pytest.raises(BadInput, match="because of Brin: Not now"):
        evening.move("group", name="heal-all")
    assert damage(evening) == [7, 7]
    assert not PlayEvent.objects.filter(action="heal-all")


def test_undo_takes_a_group_action_off_every_sheet_unless_someone_has_acted_since():
    evening = hurt_party()
    evening.move("group", name="heal-all")
    for _ in range(2):
        undo_move(evening.gm_access, 1, "undo")
    assert damage(evening) == [7, 7]
    assert not evening.screen().log
    evening.move("group", name="heal-all")
    with pytest.raises(BadInput, match="Only the last"):
        undo_move(evening.gm_access, 1)
    on_sheet(evening, evening.ansa, "damage", amount=1)
    with pytest.raises(BadInput, match="Ansa has acted since"):
        undo_move(evening.gm_access, 3)
    assert damage(evening) == [1, 0]


def test_a_new_round_wears_stuns_off_the_party_and_the_npcs_in_the_fight():
    evening = Evening("d6")
    fighting, elsewhere = evening.npc("Warden"), evening.npc("Clerk")
    evening.move("add-npc", npc=fighting.pk)
    evening.move("start")
    for character in (evening.ansa, fighting, elsewhere):
        on_sheet(evening, character, "stun")
    evening.move("next-round")
    stuns = [build_of(one).play["stuns"] for one in (evening.ansa, fighting, elsewhere)]
    assert stuns == [[1], [1], [2]]


def test_an_npc_that_leaves_play_leaves_the_order():
    evening = Evening("fate")
    warden = evening.npc("Warden")
    evening.move("add-npc", npc=warden.pk)
    evening.move("start")
    Character.objects.filter(pk=warden.pk).update(status="dead")
    assert [turn.name for turn in evening.screen().order] == ["Ansa", "Brin"]
    assert "Warden</a>" not in page(evening, evening.gm)
    evening.move("next-round")


def test_fate_players_add_and_invoke_aspects_but_not_hidden_ones():
    evening = Evening("fate")
    evening.move("add-aspect", text="Mined floor", hidden=1, invokes=2)
    evening.move("add-aspect", evening.player, text="Smoke <b>", invokes=1, hidden=1)
    assert "Smoke &lt;b&gt;" in page(evening, evening.fellow)
    assert "Mined" not in page(evening, evening.fellow)
    evening.move("invokes", evening.fellow, aspect=2, side="party", by=-1)
    assert build_of(evening.brin).play["invokes"] == {"Smoke <b>": 1}
    assert evening.screen().panel["aspects"][1].party == 0
    with pytest.raises(BadInput, match="left the scene"):
        evening.move("invokes", evening.player, aspect=1, side="party", by=1)
    with pytest.raises(PermissionDenied):
        evening.move("reveal-aspect", evening.player, aspect=1)
    evening.move("reveal-aspect", aspect=1)
    assert "Mined floor" in page(evening, evening.fellow)


def test_destiny_flips_at_the_table_show_on_the_sheets():
    evening = Evening("eote")
    on_sheet(evening, evening.ansa, "destiny-set", light=2, dark=1)
    evening.move("flip", evening.player, side="light")
    with pytest.raises(BadInput):
        evening.move("flip", evening.player, side="dark")
    evening.campaign.refresh_from_db()
    assert [evening.campaign.shared_play[side] for side in ("light", "dark")] == [1, 2]


def test_a_plain_post_works_and_a_refusal_names_its_cause():
    evening = Evening("d6")
    gm, url = client_for(evening.gm), f"{evening.url}act/"
    done = gm.post(url, {"do": "action=add-foe&kind=person&name=Guard"}, follow=True)
    assert "<h3>Guard</h3>" in done.content.decode()
    refused = post(evening, evening.gm, action="add-foe", kind="person", attack="lots")
    assert refused.status_code == 422
    assert "is not a die code" in refused.content.decode()
    assert post(evening, evening.gm, action="roll", character="nobody").status_code == 404
    assert post(evening, evening.player, action="undo-move", move=1).status_code == 403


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
    evening = Evening(game)
    evening.move("add-foe", kind=evening.screen().kinds[0].key)
    evening.move("roll", foe=1, dice=Loaded(), **fields)
    line = evening.screen().stored.log[-1]
    assert said in line.text and "real dice" in line.detail
