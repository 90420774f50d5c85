import pytest

from characters import access
from characters.models import JournalEntry
from characters.operations import journal
from characters.operations.journal import Writing
from characters.presenters.journal import search
from characters.queries.journal import kinds_of
from tests.characters.views.record.pages import text, untouched, url
from tests.world import World, client_for


def test_each_kind_of_entry_is_written_once_and_read_by_the_party(any_world):
    world = any_world
    for kind in kinds_of(world.game):
        path = url(world, "new-journal-entry", kind)
        data = untouched(world.gm, path) | {"name": f"<b>{kind}", "body": "*Salt* flats"}
        first, second = (client_for(world.gm).post(path, data).url for _ in range(2))
        page = text(world.player, first)
        assert first == second and f"&lt;b&gt;{kind}" in page and "<em>Salt</em>" in page


def test_a_fate_planet_carries_its_intelligence_and_aspects(db):
    world = World("fate")
    data = {"name": "Teyl", "intelligence": "0", "aspects": "Free press\r\n\r\n Granary "}
    path = client_for(world.gm).post(url(world, "new-journal-entry", "planet"), data).url
    client_for(world.gm).post(f"{path}edit/", untouched(world.gm, f"{path}edit/") | {"body": "."})
    entry = JournalEntry.objects.get()
    assert (entry.body, entry.data) == (
        ".",
        {"intelligence": 0, "aspects": ["Free press", "Granary"]},
    )
    assert "Mediocre" in text(world.player, path)
    assert [note.entry for note in search(world.gm_access, "granary")] == [entry]


def test_another_game_has_no_planets(world):
    assert client_for(world.gm).get(url(world, "new-journal-entry", "planet")).status_code == 404


@pytest.mark.parametrize(
    ("query", "kind", "names"),
    [
        ("", "", ["Ansel", "Órrin"]),
        ("ORRIN", "", ["Órrin", "Ansel"]),
        ("prefect orrin", "", ["Ansel"]),
        ("orrin", "place", ["Órrin"]),
        ("spy", "", []),
        ("%\0", "\0", []),
    ],
)
def test_a_players_search_finds_every_word_and_nothing_of_the_gms(world, query, kind, names):
    journal.add(world.gm_access, "place", Writing("Órrin"))
    journal.add(world.gm_access, "person", Writing("Ansel", "Prefect of Orrin"))
    journal.add(world.gm_access, "person", Writing("Yill", "A spy on Orrin", gm_only=True))
    found = search(access.to_campaign(world.player, world.campaign.pk), query, kind)
    assert [note.entry.name for note in found] == names
    assert "Yill" not in text(world.player, url(world, "campaign-journal"), q=query, kind=kind)
    assert len(search(world.gm_access, "spy")) == 1


def test_a_second_gms_edit_is_not_lost_unnoticed(world):
    entry = journal.add(world.gm_access, "place", Writing("Ossik"))
    path = url(world, "edit-journal-entry", entry.pk)
    opened = untouched(world.gm, path)
    journal.rewrite(world.gm_access, entry.pk, Writing("Ossik", "Theirs."), "0")
    page = client_for(world.gm).post(path, opened | {"body": "Mine."}).content.decode()
    assert "this became “Theirs.”" in page and "Mine." in page
    assert JournalEntry.objects.get().body == "Theirs."
