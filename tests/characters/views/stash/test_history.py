"""Transfers in the histories, and undoing them from there."""

import pytest
from django.urls import reverse

from characters.operations import campaigns, giving, items
from characters.queries.transfer_log import joined
from rulesets.core import Item
from rulesets.core.gear.changes import ItemChange
from rulesets.core.gear.moves import OUTSIDE, STASH
from tests.characters.views.stash.crew import MEDPAC, id_of, said
from tests.world import build_of, client_for

GIFT = "Ansa gave 1 × Medpac and 30 credits to Brin."


@pytest.fixture
def gift(crew):
    crew.stock(crew.ansa, MEDPAC, credits=30)
    return crew.give(crew.player, crew.ansa, crew.brin, item="Medpac", credits=30)


def history(crew, character):
    return crew.words_at(character.owner, reverse("history", args=[character.pk]))


def undo_page(character):
    entry = character.entries.filter(kind="gear").latest("sequence")
    return reverse("undo", args=[character.pk, entry.sequence])


def test_a_gift_is_in_each_history_and_is_one_row_of_the_campaigns(crew, gift):
    assert f"Changed hands {GIFT}" in history(crew, crew.ansa)
    assert f"Changed hands {GIFT}" in history(crew, crew.brin)
    crew.post(crew.gm, undo_page(crew.brin), reason="Wrong one")
    for route in ("campaign-timeline", "campaign"):
        page = crew.read(crew.fellow, route)
        assert page.count(f"Changed hands {GIFT}") == 1
        assert page.count(f"Undo Moved back: {GIFT} Wrong one") == 1
        assert page.count(GIFT) == 2


def test_a_split_is_one_row_that_gives_its_sum_once(crew):
    giving.split(crew.venue(), OUTSIDE, 7, [id_of(crew.ansa), id_of(crew.brin)], reason="Bounty.")
    page = crew.read(crew.player, "campaign-timeline")
    assert "Ansa gained 4 credits." in page and "Brin gained 3 credits." in page
    assert page.count("7 credits split 2 ways, with the odd one to Ansa. Bounty.") == 1


@pytest.mark.parametrize(
    ("notes", "words"),
    [
        ([], ""),
        (["A gave it to B."] * 2, "A gave it to B."),
        (["Dr. A got 1.", "Dr. B got 2."], "Dr. A got 1. Dr. B got 2."),
        (["A got 1. Pay. For Leia", "B got 1. Pay. For Leia"], "A got 1. B got 1. Pay. For Leia"),
    ],
)
def test_the_sides_notes_are_joined_without_repeating_their_ending(notes, words):
    assert joined(notes) == words


def test_the_confirmation_says_what_the_undo_then_does_on_both_sides(crew, gift):
    path = undo_page(crew.ansa)
    page = crew.words_at(crew.gm, path)
    assert "1 × Medpac and 30 credits will go back from Brin to Ansa." in page
    assert "will stay" not in page
    assert crew.has(crew.brin) == ({"Medpac": 1}, 30)
    assert not crew.fellow.notices.exists()
    (message,) = said(crew.post(crew.gm, path))
    assert message.endswith("1 × Medpac and 30 credits went back from Brin to Ansa.")
    assert (crew.has(crew.ansa), crew.has(crew.brin)) == (({"Medpac": 1}, 30), ({}, 0))
    for user in (crew.player, crew.fellow):
        assert user.notices.get().text == f"gm undid this: {GIFT}"
    assert "already undone" in said(crew.post(crew.gm, undo_page(crew.brin)))[0]


def test_the_confirmation_says_why_a_transfer_cannot_be_undone(crew, gift):
    path = undo_page(crew.ansa)
    crew.give(crew.fellow, crew.brin, STASH, item="Medpac")
    assert "Brin no longer has 1 × Medpac" in crew.words_at(crew.gm, path)
    campaigns.remove_member(crew.gm_access, crew.fellow.pk)
    assert "no longer here, so it cannot be undone" in crew.words_at(crew.gm, path)


def test_someone_who_has_left_reads_a_gift_and_cannot_undo_their_half(crew, gift):
    campaigns.remove_member(crew.gm_access, crew.fellow.pk)
    page = client_for(crew.fellow).get(reverse("history", args=[crew.brin.pk])).text
    assert GIFT in page and undo_page(crew.brin) not in page
    assert "cannot be undone" in said(crew.post(crew.fellow, undo_page(crew.brin)))[0]
    assert crew.has(crew.brin) == ({"Medpac": 1}, 30)
    assert GIFT in crew.read(crew.player)


def test_a_changed_number_is_undone_from_the_history(crew):
    pistol = Item(key="weapon:blaster-pistol", name="Blaster pistol")
    crew.stock(crew.ansa, pistol)
    change = ItemChange(before=pistol, after=pistol.but(own={"damage": "4D+1"}))
    items.save_item(crew.access_to(crew.ansa, crew.gm), change)
    assert "An item’s numbers Blaster pistol: Damage 4D → 4D+1" in history(crew, crew.ansa)
    page = crew.words_at(crew.gm, undo_page(crew.ansa))
    assert "Damage 4D+1 → 4D" in page and "will stay" not in page
    crew.post(crew.gm, undo_page(crew.ansa))
    assert build_of(crew.ansa).gear == (pistol,)
