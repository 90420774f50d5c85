"""A data set is loaded once, and serves its owner's characters and campaigns."""

import io
import json
import zipfile
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from characters import access
from characters.exchange.account_export import export_account
from characters.exchange.character_file import export_character
from characters.models import Discard, Homebrew, KeptDataSet, RulesRevision, Transfer, User
from characters.operations import (
    account_deletion,
    accounts,
    campaigns,
    characters,
    data_set_use,
    data_sets,
    discards,
    requests,
    rules,
)
from characters.operations.character_import import import_character
from characters.queries import data_sets as queries
from characters.queries.rules_revisions import rules_of
from characters.views import data_sets as views
from rulesets.core.file import parse_character
from rulesets.core.homebrew import with_entries
from tests.data_sets import EDGE, NEWER, gear_set, keep, load, send
from tests.jobs import do_jobs
from tests.rulesets.core.importing.samples import DATA_SET, tag, zipped
from tests.world import World, account, build_of, client_for

pytestmark = pytest.mark.django_db

ENTRIES = 9  # in DATA_SET


def rules_now(owner):
    owner.refresh_from_db()
    return rules_of(owner.rules_id)


def price_of_net(owner):
    return rules_now(owner).content.find("equipment", "oggdude-net").price


def use_url(owner, kept):
    prefix = "solo" if hasattr(owner, "own_rules") else "campaign"
    return reverse(f"{prefix}-data-set-use", args=[owner.pk, kept.pk])


def marsher(user, **fields):
    """Imported by a file that has no homebrew of its own."""
    file = {"format": 1, "ruleset": "eote", "name": "Ilo", "as_is": True, **fields}
    return import_character(user, parse_character(file | {"traits": {"species:oggdude-marsh": 1}}))


def erase_all():
    while Discard.objects.exists():
        discards.erase_due()


def test_a_stranger_loads_a_set_as_a_guest_and_reads_what_was_left_out():
    page = load(Client())
    kept = KeptDataSet.objects.get()
    assert (kept.name, kept.size, kept.owner.is_guest) == ("Marsh books", ENTRIES, True)
    assert "Marsh books is now one of your data sets, with 9 entries" in page
    for text in (page, client_for(kept.owner).get(kept.get_absolute_url()).text):
        assert "Broken gun (weapon)" in text
        assert "Marsher" in text


def test_a_refused_upload_keeps_nothing():
    client = client_for(account("ana"))
    assert "cut off" in load(client, zipped(DATA_SET)[:900])
    assert "not a data set" in load(client, b'{"holosheet_rules": 1, "ruleset": "eote"}')
    assert not (KeptDataSet.objects.exists() or RulesRevision.objects.exists())


def test_one_tap_turns_a_set_on_and_no_entry_is_stored_twice():
    world = World("eote")
    solo = characters.create(world.gm, EDGE)
    ship = characters.create(world.gm, EDGE, kind="ship", parent=solo)
    kept = keep(world.gm)
    client = client_for(world.gm)
    assert client.get(kept.get_absolute_url()).text.count("Turn on<") == 2
    assert "Turn on<" in client.get(reverse("solo-rules", args=[solo.pk])).text
    for owner in (solo, world.campaign):
        assert "9 entries added" in client.post(use_url(owner, kept), follow=True).text
        assert "had to be added" in client.post(use_url(owner, kept), follow=True).text
    assert [price_of_net(one) for one in (solo, ship, world.campaign)] == [15, 15, 15]
    assert (world.campaign.rules.number, Homebrew.objects.count()) == (2, ENTRIES)
    assert world.campaign.matches == {"talent:oddkey": "talent:dodge"}
    assert "Turn on<" not in client.get(kept.get_absolute_url()).text


def test_a_campaigns_page_also_keeps_the_set_for_its_gm_and_a_co_gm_has_none():
    world = World("eote")
    campaigns.set_role(world.gm_access, world.fellow.pk, "gm")
    url = reverse("campaign-data-set", args=[world.campaign.pk])
    assert "also kept as your data set Marsh books" in load(client_for(world.gm), url=url)
    kept = world.gm.data_sets.get()
    assert Homebrew.objects.count() == ENTRIES
    co_gm = client_for(world.fellow)
    assert "Marsh books</b>" not in co_gm.get(url).text
    assert co_gm.post(use_url(world.campaign, kept)).status_code == 404
    assert "had all of this already" in load(co_gm, url=url)
    assert world.fellow.data_sets.count() == 1


def test_a_solo_characters_page_takes_an_upload_too():
    user = account("ana")
    solo = characters.create(user, EDGE)
    page = load(client_for(user), url=reverse("solo-data-set", args=[solo.pk]))
    assert "9 entries are now in the rules for" in page
    assert (price_of_net(solo), user.data_sets.count()) == (15, 1)


def test_a_page_from_before_a_character_joined_does_not_change_its_campaign():
    world = World("eote")
    solo = characters.create(world.gm, EDGE)
    kept = keep(world.gm)
    requests.bring(world.access_to(solo), world.gm_access)
    reply = client_for(world.gm).post(use_url(solo, kept), follow=True)
    assert "Nothing was added" in reply.text
    assert not rules_now(world.campaign).homebrew


def test_a_set_cannot_be_turned_on_in_another_game():
    world = World("d6")
    reply = client_for(world.gm).post(use_url(world.campaign, keep(world.gm)), follow=True)
    assert "Marsh books is for" in reply.text
    assert not rules_now(world.campaign).homebrew


def test_the_same_set_is_kept_once_whatever_its_file_is_called():
    client = client_for(account("ana"))
    load(client)
    assert "You have all of this already, as Marsh books" in load(client, name="copy.zip")
    assert (KeptDataSet.objects.count(), RulesRevision.objects.count()) == (1, 1)


def test_another_set_under_the_same_name_is_kept_beside_it():
    user = account("ana")
    keep(user, name="Data")
    assert keep(user, gear_set("ROPE"), name="Data").name == "Data (2)"


@pytest.mark.parametrize("asked", [True, False], ids=["by Replace", "by its name"])
def test_a_newer_copy_replaces_the_set_and_changes_no_campaign_by_itself(asked):
    world = World("eote")
    kept = keep(world.gm)
    data_set_use.turn_on(world.gm_access, kept.pk)
    how = {"url": reverse("data-set-replace", args=[kept.pk]), "name": "v2.zip"} if asked else {}
    page = load(client_for(world.gm), NEWER, **how)
    assert "Marsh books is replaced" in page
    assert "Hide" in page.partition("Only in the older copy")[2].partition("</details>")[0]
    assert world.gm.data_sets.get().pk == kept.pk
    assert price_of_net(world.campaign) == 15
    assert Homebrew.objects.count() == ENTRIES + 2  # the dearer net and the float


def test_an_entry_that_differs_is_replaced_only_after_a_look_at_it():
    world = World("eote")
    client = client_for(world.gm)
    kept = keep(world.gm)
    data_set_use.turn_on(world.gm_access, kept.pk)
    keep(world.gm, NEWER)
    url = use_url(world.campaign, kept)
    early = client.get(url)
    assert [(s.before, s.after) for one in early.context["page"] for s in one.shifts] == [
        ("15", "40")
    ]

    client.post(url)
    assert price_of_net(world.campaign) == 15
    assert rules_now(world.campaign).content.find("equipment", "oggdude-float")
    stale = client.post(url, {"replacing": early.context["stamp"]}, follow=True)
    assert "have changed since" in stale.text
    assert price_of_net(world.campaign) == 15

    for _ in range(2):
        client.post(url, {"replacing": stale.context["stamp"]})
    assert (price_of_net(world.campaign), world.campaign.rules.number) == (40, 4)
    assert rules_now(world.campaign).content.find("armor", "oggdude-hide")


def test_an_upload_to_a_campaign_names_the_edits_that_it_replaces():
    world = World("eote")
    data_set_use.turn_on(world.gm_access, keep(world.gm).pk)
    before = rules_now(world.campaign)
    edited = before.content.find("equipment", "oggdude-net").but(price=1)
    rules.revise(world.gm_access, with_entries(before, [edited]), "", world.campaign.rules_id)
    page = load(client_for(world.gm), url=reverse("campaign-data-set", args=[world.campaign.pk]))
    assert "Eel net" in page.partition("now replaced")[2].partition("</details>")[0]


def test_a_set_that_names_anothers_entries_still_stands_once_that_is_removed():
    world = World("eote")
    first = keep(world.gm)
    talents = tag("TalentModifiers", tag("TalentModifier", Key="BIGSWING", RankAdd=1))
    species = DATA_SET["books/Data/Species/Marsher.xml"].replace("MARSH", "FEN")
    assert talents in species
    load(client_for(world.gm), {"DataCustom/Species/Fen.xml": species}, name="Fen.zip")
    data_sets.remove(world.gm, first.pk)
    data_set_use.turn_on(world.gm_access, world.gm.data_sets.get().pk)
    held = {entry.id for entry in rules_now(world.campaign).homebrew}
    assert held == {"species:oggdude-fen", "talent:oggdude-bigswing"}


def test_new_rules_follow_the_sets_own_revision_unless_it_is_switched_off():
    user = account("ana")
    kept = keep(user)
    assert data_set_use.first_rules(user, EDGE) == kept.rules_id
    client_for(user).post(kept.get_absolute_url(), {"name": "Swamp"})
    assert not rules_of(data_set_use.first_rules(user, EDGE)).homebrew
    assert user.data_sets.get().name == "Swamp"


def test_of_two_sets_the_newer_wins_and_those_that_do_not_fit_are_said_to_wait(monkeypatch):
    user = account("ana")
    older = keep(user)
    keep(user, NEWER, name="Revised")
    both = rules_of(data_set_use.first_rules(user, EDGE))
    assert both.content.find("equipment", "oggdude-net").price == 40
    assert (len(both.homebrew), Homebrew.objects.count()) == (ENTRIES + 1, ENTRIES + 2)
    monkeypatch.setattr(queries, "MAX_HOMEBREW", ENTRIES)
    assert not rules_of(data_set_use.first_rules(user, EDGE)).content.find("armor", "oggdude-hide")
    assert "They start without it" in client_for(user).get(older.get_absolute_url()).text


def test_an_imported_character_has_the_set_and_its_file_holds_only_what_it_uses():
    user = account("ana")
    keep(user)
    character = marsher(user)
    assert build_of(character).rank("species:oggdude-marsh") == 1
    assert (len(rules_now(character).homebrew), Homebrew.objects.count()) == (ENTRIES, ENTRIES)
    file = export_character(character)
    assert {one["entry"]["key"] for one in file["homebrew"]} == {
        "oggdude-marsh",
        "oggdude-bigswing",
    }
    import_character(user, parse_character(file))
    assert Homebrew.objects.count() == ENTRIES


def test_a_character_brings_a_campaign_only_the_entries_that_it_uses():
    world = World("eote")
    keep(world.player)
    character = marsher(world.player, history=[{"award": {"xp": 5}}])
    theirs = access.to_campaign(world.player, world.campaign.pk)
    world.approve(requests.bring(world.access_to(character), theirs))
    assert len(rules_now(world.campaign).homebrew) == 2


def test_removing_a_set_takes_nothing_from_those_who_use_it():
    world = World("eote")
    kept = keep(world.gm)
    character = marsher(world.gm)
    data_set_use.turn_on(world.gm_access, kept.pk)
    client_for(world.gm).post(reverse("data-set-remove", args=[kept.pk]))
    erase_all()
    assert not KeptDataSet.objects.exists()
    for owner in (character, world.campaign):
        assert price_of_net(owner) == 15
        assert Homebrew.objects.filter(revisions=owner.rules_id).count() == ENTRIES


def test_removing_a_set_that_nobody_uses_erases_it():
    user = account("ana")
    data_sets.remove(user, keep(user).pk)
    assert not (Homebrew.objects.exists() or RulesRevision.objects.exists())


def test_a_set_that_is_removed_while_its_replacement_is_read_is_not_brought_back():
    user = account("ana")
    kept = keep(user)
    client = client_for(user)
    page = send(client, NEWER, url=reverse("data-set-replace", args=[kept.pk]))
    data_sets.remove(user, kept.pk)
    do_jobs()
    assert data_sets.GONE in client.get(page).text


def test_a_campaign_keeps_the_set_when_its_gm_leaves_and_deletes_their_account():
    world = World("eote")
    data_set_use.turn_on(world.gm_access, keep(world.gm).pk)
    campaigns.hand_over(world.gm_access, world.fellow.pk)
    account_deletion.delete_account(world.gm)
    erase_all()
    world.campaign.refresh_from_db()
    assert not KeptDataSet.objects.exists()
    assert world.campaign.rules.homebrew.count() == ENTRIES


def test_deleting_an_account_erases_the_sets_that_only_it_used():
    user = account("ana")
    keep(user)
    marsher(user)
    account_deletion.delete_account(user)
    erase_all()
    assert not (KeptDataSet.objects.exists() or Homebrew.objects.exists())


def test_an_accounts_export_holds_each_set_as_a_file_that_loads_again():
    kept = keep(account("ana"))
    with zipfile.ZipFile(io.BytesIO(export_account(kept.owner))) as archive:
        (name,) = [name for name in archive.namelist() if name.startswith("data-sets/")]
        content = archive.read(name)
    download = client_for(kept.owner).get(reverse("data-set-export", args=[kept.pk]))
    assert json.loads(download.content) == json.loads(content)
    other = account("bo")
    load(client_for(other), content, name="anything.json")
    again = other.data_sets.get()
    assert (again.name, again.digest, again.matches) == (kept.name, kept.digest, kept.matches)


def test_a_guest_keeps_one_set_which_a_newer_copy_may_replace():
    client = Client()
    load(client)
    assert "A guest can keep 1 data set" in load(client, gear_set("ROPE"), name="Rope.zip")
    assert "is replaced" in load(client, NEWER)


def test_guests_at_one_address_can_load_only_so_many():
    client = Client()
    for _ in range(views.GUEST_LOADS.most):
        load(client, b"not a zip")
    reply = client.post(reverse("data-sets"), {"file": SimpleUploadedFile("set.zip", b"again")})
    assert reply.status_code == 429


def test_a_gm_with_no_room_for_a_set_still_adds_it_to_the_campaign(monkeypatch):
    monkeypatch.setattr(data_sets, "MAX_DATA_SETS", 1)
    world = World("eote")
    keep(world.gm, gear_set("ROPE"), name="Rope")
    page = load(client_for(world.gm), url=reverse("campaign-data-set", args=[world.campaign.pk]))
    assert "It is not kept for use elsewhere" in page
    assert (price_of_net(world.campaign), world.gm.data_sets.count()) == (15, 1)


def test_a_guest_who_signs_in_brings_their_set_and_the_one_under_way():
    guest = accounts.create_guest()
    keep(guest)
    send(client_for(guest), gear_set("ROPE"), name="Rope.zip")
    user = account("ana")
    accounts.absorb_guest(guest, user)
    do_jobs()
    assert set(user.data_sets.values_list("name", flat=True)) == {"Marsh books", "Rope"}


def test_a_guest_who_never_came_back_is_cleared_with_their_set_and_their_transfers():
    guest = accounts.create_guest()
    keep(guest)
    marsher(guest)
    Transfer.objects.create(actor=guest, key="stowed")
    User.objects.update(last_seen=timezone.now() - timedelta(days=91))
    assert account_deletion.clear_stale() == 1
    erase_all()
    assert not (User.objects.exists() or Homebrew.objects.exists() or Transfer.objects.exists())


def test_a_report_of_a_thousand_names_is_a_few_folded_lists():
    weapons = [tag("Weapon", Key=f"W{n}", Name=f"Gun {n}", Damage="lots") for n in range(1000)]
    files = gear_set("ROPE") | {"Data/Weapons.xml": tag("Weapons", *weapons)}
    page = load(client_for(account("ana")), files)
    assert page.count("must be a whole number") == 1
    assert page.count("Gun ") == 1000
