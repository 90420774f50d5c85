"""Guests, accounts, and a character's life outside the ledger."""

import io

import pytest
from django.urls import reverse
from PIL import Image

from characters import access
from characters.models import Character, Portrait, User
from characters.operations import campaigns, characters, portraits, requests
from characters.queries.audit import audit
from rulesets.core import BadInput
from tests.world import PASSWORD, build_of, client_for


@pytest.mark.parametrize(
    ("page", "name", "owner"), [("sign-up", "Newcomer", "Newcomer"), ("login", "PLAYER", "player")]
)
def test_a_guests_characters_move_to_the_account(world, client, page, name, owner):
    assert client.post(reverse("new-character"), {"ruleset": "d6", "as_is": "1"}).status_code == 302
    character = Character.objects.get()
    client.post(f"{character.get_absolute_url()}build/story/", {"name": "Old hand"})
    requests.submit_draft(access.to_character(character.owner, character.pk))

    client.post(reverse(page), {"username": name, "password": PASSWORD})

    assert Character.objects.get().owner.username == character.entries.get().actor.username == owner
    assert not User.objects.filter(is_guest=True).exists()
    assert client.get(character.get_absolute_url()).status_code == 200


def test_a_name_is_taken_in_any_letter_case(world, client):
    reply = client.post(reverse("sign-up"), {"username": "Player", "password": PASSWORD})
    assert b"That name is taken" in reply.content


def test_signing_in_never_leads_to_another_site(world, client):
    data = {"username": "player", "password": PASSWORD, "next": "//elsewhere.example/"}
    assert client.post(reverse("login"), data).url == reverse("characters")


def test_wrong_passwords_lock_one_name_and_not_the_whole_table(world, client):
    for name in ("player", "Player") * 4:
        client.post(reverse("login"), {"username": name, "password": "guess"})
    attempt = {"username": "player", "password": PASSWORD}
    assert client.post(reverse("login"), attempt).status_code == 429
    assert client.post(reverse("login"), attempt | {"username": "fellow"}).status_code == 302


def test_a_copy_of_a_character_in_play_is_a_solo_veteran_with_its_points(world):
    tessa = world.active()
    world.buy(tessa, {"skill:dodge": "0D+1"})
    twin = characters.copy(world.access_to(tessa))
    assert (twin.name, twin.campaign, twin.as_is) == ("Tessa Vane (copy)", None, True)
    requests.submit_draft(world.access_to(twin))
    assert (build_of(twin).traits, build_of(twin).balances) == (
        build_of(tessa).traits,
        build_of(tessa).balances,
    )
    assert audit()[1] == []


def test_a_deleted_character_is_hidden_and_comes_back_whole(world):
    tessa = world.active()
    client = client_for(world.player)
    before = build_of(tessa)
    client.post(reverse("delete", args=[tessa.pk]))
    assert client.get(tessa.get_absolute_url()).status_code == 404
    assert b"Restore" in client.get(reverse("characters"), {"deleted": ""}).content
    client.post(reverse("restore", args=[tessa.pk]))
    assert build_of(tessa) == before and client.get(tessa.get_absolute_url()).status_code == 200


def test_the_gm_plays_a_pregen_on_the_record_and_hands_it_over(world):
    pregen = world.active(unowned=True)
    assert world.ask(pregen, {"skill:dodge": "0D+1"}).entry.actor == world.gm
    characters.set_claim_link(world.access_to(pregen), wanted=True)
    link = reverse("claim", args=[Character.objects.get().claim_token])
    client_for(world.outsider).post(link)
    assert Character.objects.get().owner == world.outsider
    assert access.role_in(world.outsider, world.campaign.pk) == "player"
    assert client_for(world.fellow).post(link).status_code == 404


def test_a_revoked_link_and_a_removed_members_old_link_admit_nobody(world):
    campaigns.remove_member(world.gm_access, world.fellow.pk)
    with pytest.raises(BadInput, match="removed"):
        campaigns.join(world.fellow, world.invitation)
    campaigns.revoke_invitation(world.gm_access)
    assert client_for(world.outsider).post(world.invitation.get_absolute_url()).status_code == 404
    assert campaigns.join(world.fellow, campaigns.invite(world.gm_access)).role == "player"


def test_the_navigation_counts_what_waits_for_each_side(world):
    def count(user):
        return client_for(user).get(reverse("inbox-count")).context["count"]

    tessa = world.active()
    requests.mark_read(world.player)
    request = world.ask(tessa, {"skill:dodge": "0D+1"})
    assert (count(world.gm), count(world.player), count(world.fellow)) == (1, 0, 0)
    world.approve(request)
    assert (count(world.gm), count(world.player)) == (0, 1)


def test_a_portrait_is_stored_small_and_without_its_metadata(world):
    photo = io.BytesIO()
    exif = Image.Exif()
    exif[0x010E] = "Taken at home"
    Image.new("RGB", (1200, 900), "teal").save(photo, "JPEG", exif=exif)
    portraits.set_portrait(world.access_to(world.draft()), photo.getvalue())
    stored = bytes(Portrait.objects.get().image)
    assert Image.open(io.BytesIO(stored)).size == (480, 480) and b"Taken at home" not in stored
    assert portraits.thumbnail(stored) == stored


@pytest.mark.parametrize("data", [b"", b"<svg onload=alert(1)>", b"\x89PNG\r\n\x1a\n\0\0"])
def test_what_is_not_a_picture_is_refused(data):
    with pytest.raises(BadInput, match="not a JPEG"):
        portraits.thumbnail(data)
