"""A request that came back is sent again without retyping its note."""

import pytest
from django.urls import reverse

from characters.operations import approvals, editing, requests
from tests.world import client_for

NOTE = "She trained with <the> smugglers."


def note_on_review(user, character, route):
    return client_for(user).get(reverse(route, args=[character.pk, "review"])).context["note"]


@pytest.mark.parametrize("ending", ["withdrawn", "declined"])
def test_a_drafts_note_comes_back_to_its_writer_alone(world, ending):
    draft = world.draft()
    sent = requests.submit_draft(world.access_to(draft), NOTE)
    if ending == "withdrawn":
        requests.withdraw(world.access_to(draft), sent.pk)
    else:
        approvals.decline(world.gm_access, sent.pk, "Not yet.")

    page = client_for(world.player).get(reverse("build-step", args=[draft.pk, "review"]))
    assert "She trained with &lt;the&gt; smugglers.</textarea>" in page.text
    assert note_on_review(world.gm, draft, "build-step") == ""


def test_an_advances_note_comes_back_with_its_changes_and_not_with_others(world):
    tessa = world.active()
    sent = world.ask(tessa, {"skill:dodge": "0D+1"}, note=NOTE)
    requests.withdraw(world.access_to(tessa), sent.pk)
    editing.edit_basket(world.access_to(tessa), tessa, [("rank:skill:con", "1")])
    assert note_on_review(world.player, tessa, "advance-step") == ""

    requests.reopen(world.access_to(tessa), sent.pk)
    assert note_on_review(world.player, tessa, "advance-step") == NOTE


def test_an_approved_requests_note_is_not_offered_again(world):
    tessa = world.active()
    world.approve(world.ask(tessa, {"skill:dodge": "0D+1"}, note=NOTE))
    editing.edit_basket(world.access_to(tessa), tessa, [("rank:skill:dodge", "2")])
    assert note_on_review(world.player, tessa, "advance-step") == ""
