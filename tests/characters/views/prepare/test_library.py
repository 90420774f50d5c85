"""The library: stock, and a GM's own adversaries in all their campaigns."""

import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters import access
from characters.exchange.account_export import export_account
from characters.models import Adversary
from characters.operations import account_deletion, accounts, adversaries, campaigns
from characters.queries.library import Library
from rulesets import get_ruleset
from rulesets.core import BadInput, library
from tests.characters.views.prepare.conftest import Preparing
from tests.prepared import adversary, library_file
from tests.tabletop import GAMES


def own(table):
    return [entry.foe for entry in Library(table.gm_access).own]


def load(table, content):
    sent = {"file": SimpleUploadedFile("d6.adversaries.json", content)}
    return table.client.post(table.at("load-adversaries"), sent, follow=True)


@pytest.mark.parametrize("game", GAMES)
def test_all_of_a_games_stock_may_be_kept_in_a_library(game):
    rules = get_ruleset(game).rules()
    kinds = library.kinds_by_key(rules)
    stock = library.stock(rules)
    assert len({foe.id for foe in stock}) == len(stock)
    for foe in stock:
        assert library.checked(kinds, foe).stats == foe.stats


@pytest.mark.parametrize("game", GAMES)
def test_a_copy_saved_unchanged_has_every_number_of_the_stock(db, game):
    table = Preparing(game)
    last_of_kind = {entry.kind.key: entry.foe for entry in Library(table.gm_access).entries}
    first_of_kind = {e.kind.key: e.foe for e in Library(table.gm_access).entries[::-1]}
    for number, foe in enumerate([*first_of_kind.values(), *last_of_kind.values()]):
        url = table.at("new-adversary", foe.kind)
        typed = table.form_at(f"{url}?copy={foe.id}") | {"name": f"Copy {number}"}
        assert table.client.post(url, typed).status_code == 302
        (copy,) = [one for one in own(table) if one.name == f"Copy {number}"]
        assert (copy.stats, copy.weapons, copy.skills) == (foe.stats, foe.weapons, foe.skills)


def test_an_adversary_serves_its_owners_campaigns_of_that_game_and_nobody_elses(table):
    adversary(table)
    found = {}
    for game in ("d6", "fate"):
        elsewhere = campaigns.create_campaign(table.gm, "Elsewhere", get_ruleset(game).rules())
        found[game] = [entry.foe.name for entry in Library(elsewhere).own]
    assert found == {"d6": ["Dock Guard"], "fate": []}
    co_gm = table.co_gm()
    pk = own(table)[0].id
    assert "Dock Guard" not in co_gm.get(table.at("campaign-prepare")).text
    assert co_gm.get(table.at("adversary", pk)).status_code == 404
    co_gm.post(table.at("delete-adversary", pk))
    assert len(own(table)) == 1


def test_a_wrong_number_is_marked_and_all_that_was_typed_stays(table):
    typed = {"name": "Bouncer <b>", "dodge": "lots", "strength": "4d + 1", "note": "Bribable"}
    reply = table.send(table.at("new-adversary", "person"), **typed)
    assert list(reply.context["form"].errors) == ["dodge"] and not own(table)
    assert all(f'value="{text}"' in reply.text for text in ("lots", "4d + 1", "Bribable"))
    reply = table.send(table.at("new-adversary", "person"), **typed | {"dodge": "3D"})
    assert (own(table)[0]["dodge"], own(table)[0]["strength"]) == (9, 13)
    assert "Bouncer &lt;b&gt;" in reply.text and "Strength 4D+1" in reply.text


def test_the_search_finds_every_word_in_a_name_or_a_note(table):
    adversary(table, note="Takes bribes")
    adversary(table, "Gate Guard")
    page = table.client.get(table.at("campaign-prepare"), {"q": "BRIBES guard"}).context["page"]
    assert [entry.foe.name for entry in page] == ["Dock Guard"]


def test_two_adversaries_cannot_share_a_name(table):
    adversary(table)
    other = adversary(table, "Gate Guard")
    for url in (table.at("new-adversary", "person"), table.at("adversary", other.pk)):
        assert "called dock guard already" in table.send(url, name="dock guard").text
    assert [foe.name for foe in own(table)] == ["Dock Guard", "Gate Guard"]


def test_an_edit_from_an_old_page_warns_once_and_keeps_what_was_typed(table):
    url = table.at("adversary", adversary(table).pk)
    old = table.form_at(url)
    table.send(url, note="Newer")
    reply = table.client.post(url, old | {"note": "Older"})
    assert "changed after you opened" in reply.text and own(table)[0].note == "Newer"
    table.client.post(url, reply.context["form"].data)
    assert own(table)[0].note == "Older"


def test_the_limit_refuses_a_whole_file(table, monkeypatch):
    monkeypatch.setattr(adversaries, "MAX_ADVERSARIES", 1)
    adversary(table, "Gate Guard")
    assert "You may have 1 adversaries" in load(table, library_file()).text
    assert len(own(table)) == 1


def test_an_enemy_at_the_table_is_kept_unhurt_and_once(table):
    table.move("add-foe", kind="person", name="Bouncer", strength="4D", copies=2)
    table.move("edit-foe", foe="2", level=2)
    assert adversaries.keep(table.gm_access, "2") == ("Bouncer", True)
    assert adversaries.keep(table.gm_access, "1") == ("Bouncer", False)
    (kept,) = own(table)
    assert (kept["strength"], kept["level"]) == (12, 0)
    table.move("edit-foe", foe="1", strength="5D")
    assert adversaries.keep(table.gm_access, "1") == ("Bouncer (2)", True)
    with pytest.raises(BadInput, match="has left"):
        adversaries.keep(table.gm_access, "3")


def test_the_accounts_export_brings_adversaries_to_another_account(table):
    before = adversary(table, note="Takes bribes", stats={"dodge": 14}).foe
    file = zipfile.ZipFile(io.BytesIO(export_account(table.gm))).read(
        "adversaries/d6.adversaries.json"
    )
    assert file == table.client.get(table.at("export-adversaries")).content
    table.client = table.co_gm()
    assert "Added 1 adversary." in load(table, file).text
    assert "You had 1 already." in load(table, file).text
    (after,) = Library(access.to_campaign(table.fellow, table.campaign.pk)).own
    assert after.foe.model_dump(exclude={"id"}) == before.model_dump(exclude={"id"})


@pytest.mark.parametrize(
    ("content", "error"),
    [
        (b"[1]", "not a file of adversaries"),
        (library_file("fate"), "for another game"),
        (library_file(kind="dragon"), "of a kind that this game does not have"),
        (library_file(stats={"dodge": -1}), "impossible “Dodge”"),
        (library_file(stats={"dodge": "many"}), "stats.dodge"),
        (library_file(name=" "), "Give the adversary a name"),
        (library_file(weapons=[{"name": "Club"}] * 13), "may have at most"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(table, content, error):
    assert error in load(table, content).text
    assert not own(table)


def test_adversaries_follow_a_guest_into_an_account_and_go_with_the_account(table):
    guest = accounts.create_guest()
    Adversary.objects.filter(pk=adversary(table).pk).update(owner=guest)
    accounts.absorb_guest(guest, table.outsider)
    assert table.outsider.adversaries.count() == 1
    account_deletion.delete_account(table.outsider)
    assert not Adversary.objects.exists()
