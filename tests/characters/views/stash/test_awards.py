"""Items come with an award's points or not at all, come once, and go back with them."""

from django.urls import reverse

from characters.models import GameSession, Transfer
from characters.operations import undoing
from rulesets.core.gear.moves import STASH
from tests.characters.views.record.pages import end_session, points, untouched
from tests.characters.views.stash.crew import MEDPAC, Crew, id_of, said
from tests.world import build_of, client_for


def rows(*typed):
    """Each is a name, how many, and for whom."""
    fields = {}
    for row, (name, quantity, who) in enumerate(typed):
        prefix = f"items-{row}"
        fields |= {
            f"{prefix}-name": name,
            f"{prefix}-quantity": quantity,
            f"{prefix}-who": id_of(who),
        }
    return fields


def award(crew, *typed, **fields):
    both = [id_of(crew.ansa), id_of(crew.brin)]
    return crew.post(
        crew.gm, crew.address("campaign-award"), characters=both, **fields, **rows(*typed)
    )


def undo_page(crew, character):
    entry = character.entries.filter(kind="award").earliest("sequence")
    return reverse("undo", args=[character.pk, entry.sequence])


def test_each_gets_the_common_items_and_their_own_and_a_slip_is_pointed_out(crew):
    reply = award(crew, ("medpac", 2, ""), ("Comlnk", "", crew.brin), amount_cp=5)
    assert said(reply) == ["Awarded.", "Not in the catalogue, so given by name alone: “Comlnk”."]
    assert build_of(crew.ansa).gear == (MEDPAC.but(quantity=2),)
    assert crew.has(crew.brin)[0] == {"Medpac": 2, "Comlnk": 1}
    timeline = crew.read(crew.player, "campaign-timeline")
    assert timeline.count("Items with the award") == timeline.count("+5 CP each") == 1


def test_a_name_that_gives_numbers_brings_them_and_says_so(crew):
    reply = award(crew, ("Modified DL-44 (5D+1)", 1, crew.ansa))
    assert said(reply)[1] == "Given with numbers read from the name: “Modified DL-44 (5D+1)”."
    build = build_of(crew.ansa)
    assert build.ruleset.gear.damage(build) == {"Modified DL-44 (5D+1)": "5D+1"}


def test_no_points_are_given_if_an_item_cannot_be(crew):
    crew.stock(crew.brin, MEDPAC.but(quantity=999))
    before = points(crew.ansa)
    assert "The limit is" in award(crew, ("Medpac", 1, ""), amount_cp=5).text
    assert "The limit is" in end_session(crew, {"all-cp": 5} | rows(("Medpac", 1, "")))[0].text
    bad = award(crew, ("Medpac", 0, ""), ("", 2, ""), amount_cp=5)
    assert list(bad.context["items"].errors) == ["0-quantity", "1-name"]
    assert (points(crew.ansa), crew.has(crew.ansa)[0]) == (before, {})
    assert not GameSession.objects.exists()


def test_an_award_of_items_alone_ends_no_game_session(crew):
    award(crew, ("Medpac", 1, crew.ansa), reason="From Leia.")
    entry = crew.ansa.entries.latest("sequence")
    assert (entry.reason, entry.ends_session) == ("Ansa gained 1 × Medpac. From Leia.", False)
    assert not crew.campaign.entries.filter(kind="award").exists()


def test_undoing_an_award_takes_back_that_characters_items_and_says_so_first(crew):
    award(crew, ("Medpac", 2, ""), amount_cp=5)
    path = undo_page(crew, crew.ansa)
    assert "2 × Medpac will come off Ansa." in crew.words_at(crew.gm, path)
    assert crew.has(crew.ansa)[0] == {"Medpac": 2}
    assert "5 CP came off Ansa. 2 × Medpac came off Ansa." in said(crew.post(crew.gm, path))[0]
    assert (crew.has(crew.ansa)[0], crew.has(crew.brin)[0]) == ({}, {"Medpac": 2})


def test_items_that_have_gone_on_do_not_stop_the_points_going_back(crew):
    before = points(crew.ansa)
    award(crew, ("Medpac", 2, ""), amount_cp=5)
    crew.give(crew.player, crew.ansa, STASH, item="Medpac")
    path = undo_page(crew, crew.ansa)
    assert "(2 × Medpac) will not be taken back. Ansa no longer" in crew.words_at(crew.gm, path)
    crew.post(crew.gm, path)
    assert (points(crew.ansa), crew.has(crew.ansa)[0]) == (before, {"Medpac": 1})


def test_a_game_sessions_items_are_for_those_who_came_and_none_for_a_past_evening(crew):
    end_session(crew, {"past": "on", "title": "Then"} | rows(("Comlink", 1, "")))
    typed = {"all-cp": 5} | rows(("Medpac", 1, ""))
    reply, _ = end_session(crew, typed, without=[f"{crew.brin.pk}-came"])
    assert (crew.has(crew.ansa)[0], crew.has(crew.brin)[0]) == ({"Medpac": 1}, {})
    assert "Ansa With 1 × Medpac 5 CP" in crew.words_at(crew.fellow, reply.url)


def test_correcting_or_saving_a_game_session_again_gives_only_what_is_new(crew):
    _, sent = end_session(crew, {"all-cp": 5} | rows(("Medpac", 2, "")))
    client = client_for(crew.gm)
    path = crew.address("new-game-session")
    client.post(path, sent)
    session = GameSession.objects.get()
    correction = crew.address("edit-game-session", session.pk)
    client.post(correction, untouched(crew.gm, correction) | {f"{crew.ansa.pk}-cp": 7})
    assert Transfer.objects.count() == 2
    after_back = sent | rows(("Medpac", 2, ""), ("Medpac", 1, crew.brin), ("Comlink", 1, crew.ansa))
    stamp = client.post(path, after_back).context["twin_stamp"]
    client.post(path, after_back | {"instead": session.pk, "twin_stamp": stamp})
    assert crew.has(crew.ansa)[0] == {"Medpac": 2, "Comlink": 1}
    assert crew.has(crew.brin)[0] == {"Medpac": 3}


def test_undoing_only_a_correction_leaves_the_items(crew):
    end_session(crew, {"all-cp": 5} | rows(("Medpac", 1, "")))
    correction = crew.address("edit-game-session", GameSession.objects.get().pk)
    client_for(crew.gm).post(correction, untouched(crew.gm, correction) | {f"{crew.ansa.pk}-cp": 7})
    undoing.undo(crew.access_to(crew.ansa, crew.gm), crew.ansa.entries.latest("sequence").sequence)
    assert crew.has(crew.ansa)[0] == {"Medpac": 1}
    crew.post(crew.gm, undo_page(crew, crew.ansa))
    assert crew.has(crew.ansa)[0] == {}


def test_deleting_a_game_session_takes_back_what_it_can_and_names_the_rest(crew):
    end_session(crew, {"all-cp": 5} | rows(("Medpac", 1, "")))
    crew.give(crew.fellow, crew.brin, STASH, item="Medpac")
    reply = crew.post(crew.gm, crew.address("delete-game-session", GameSession.objects.get().pk))
    assert said(reply)[0].startswith("The award’s items for Brin (1 × Medpac) were not taken back.")
    assert (crew.has(crew.ansa)[0], crew.has()[0]) == ({}, {"Medpac": 1})


def test_items_come_with_a_milestone_and_outlast_its_replacement(db):
    crew = Crew("fate")
    reply, _ = end_session(crew, {"all-name": "minor"} | rows(("Holocron", 1, crew.ansa)))
    assert said(reply) == ["The game session is recorded."]
    correction = crew.address("edit-game-session", GameSession.objects.get().pk)
    changed = untouched(crew.gm, correction) | {f"{crew.ansa.pk}-name": "major"}
    assert client_for(crew.gm).post(correction, changed).status_code == 302
    assert crew.has(crew.ansa)[0] == {"Holocron": 1}
