"""The item page, filled in as a browser would."""

import re
from html import unescape
from urllib.parse import urlencode

import pytest
from django.urls import reverse

from characters.models import AdvanceRequest
from characters.operations import approvals
from rulesets.core.gear import gear_cost, wares
from tests.characters.operations.gear.test_items import HEAVY, Rake
from tests.characters.views.rules.homebrew_forms import Gm, fields_of
from tests.world import World, build_of, client_for


class Page:
    """An open page. Each press puts the reply in its place, unless that is a redirect."""

    def __init__(self, character, name="", user=None, **query):
        self.client = client_for(user or character.owner)
        if name:
            query["name"] = name
        self.reply = self.client.get(f"{reverse('item', args=[character.pk])}?{urlencode(query)}")

    def __getitem__(self, name):
        return fields_of(self.reply)[name][0]

    @property
    def text(self):
        return unescape(self.reply.text)

    @property
    def errors(self):
        return {name: errors[0] for name, errors in self.reply.context["form"].errors.items()}

    def press(self, do="save", **typed):
        sent = fields_of(self.reply) | typed | {"do": do}
        reply = self.client.post(self.reply.context["page"].url, sent)
        if reply.status_code == 200:
            self.reply = reply
        return reply

    def save(self, **typed):
        reply = self.press(**typed)
        assert reply.status_code == 302, self.errors
        return reply

    def choose(self, base, **typed):
        assert self.press("", base=base, **typed).status_code == 200
        assert not self.errors


@pytest.fixture
def rake(world):
    rake = Rake(world)
    rake.allow()
    return rake


def test_a_changed_number_is_saved_and_then_shown_beside_the_listed_one(rake):
    reply = Page(rake.character, HEAVY).save(damage="5d + 1")
    assert reply.url.startswith(reverse("tab", args=[rake.character.pk, "gear"]))
    assert rake.gear[HEAVY].own == {"damage": "5D+1"}
    page = Page(rake.character, HEAVY)
    assert page.text.count("Listed: ") == 1
    assert "Listed: 5D" in page.text
    page.press("listed", note="Kept.")
    page.save()
    assert rake.gear[HEAVY].is_plain
    assert rake.gear[HEAVY].note == "Kept."


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        ({"damage": "lots"}, "damage", "'lots' is not a die code."),
        ({"ammo": "10001"}, "ammo", "Enter a whole number from 0 to 10,000."),
        ({"ammo": ""}, "ammo", "Enter a whole number from 0 to 10,000."),
        ({"ammo": "many"}, "ammo", "Enter a whole number."),
        ({"skill": "juggling"}, "skill", "Choose one from the list."),
        ({"long": "8", "ammo": "3"}, "long", "The ranges must run from short to long."),
        (
            {"name": "Flask"},
            "name",
            "Rake already has something called Flask. Choose another name.",
        ),
        ({"base": "weapon:nothing"}, "base", "That is no longer in the catalogue."),
    ],
)
def test_what_cannot_be_used_gets_a_plain_message_beside_its_field(rake, typed, field, message):
    page = Page(rake.character, HEAVY)
    page.press(note="Won at cards.", **typed)
    assert list(page.errors) == [field]
    assert page.errors[field].startswith(message)
    assert page["note"].strip() == "Won at cards."
    assert rake.gear[HEAVY].note == ""


def test_typed_numbers_outlast_a_change_of_what_it_is_and_the_others_follow(rake):
    page = Page(rake.character, HEAVY)
    page.choose("weapon:blaster-pistol", damage="4D", note="Cut down.")
    assert [page["name"], page["long"]] == ["Blaster pistol", "120"]
    page.choose("armour")
    assert page["energy"] == "0D+1"
    page.choose("")
    page.choose("weapon:heavy-blaster-pistol")
    page.save()
    assert rake.gear[HEAVY].own == {"damage": "4D"}
    assert rake.gear[HEAVY].note == "Cut down."


def test_an_entry_that_becomes_a_weapon_of_its_own_keeps_its_numbers(rake):
    page = Page(rake.character, HEAVY)
    page.choose("weapon")
    page.save()
    assert [rake.gear[HEAVY].own[name] for name in ("damage", "long", "ammo")] == ["5D", 50, 25]


def test_without_scripts_saving_another_kind_shows_its_numbers_first(rake):
    page = Page(rake.character, "Flask")
    page.press(base="weapon")
    assert "Nothing is saved yet" in page.text
    assert rake.gear["Flask"].is_plain
    page.save(damage="2D")
    assert rake.gear["Flask"].own["damage"] == "2D"


def test_a_stack_asks_how_many_change(rake):
    page = Page(rake.character, "Blaster pistol")
    page.press(damage="5D")
    assert page.errors == {"which": "Choose one or all."}
    page.save(which="all")
    assert rake.gear["Blaster pistol"].quantity == 3
    assert rake.gear["Blaster pistol"].own == {"damage": "5D"}


def test_numbers_in_a_name_are_offered_as_a_guess_which_can_be_left_out(rake):
    name = "Modified DL-44 (5D+1)"
    rake.save("", name=name)
    assert "a guess" not in Page(rake.character, name, guess="no").text
    page = Page(rake.character, name)
    assert "These numbers are a guess" in page.text
    assert rake.gear[name].is_plain
    page.save()
    assert rake.gear[name].own["damage"] == "5D+1"


def test_a_double_tap_changes_one_of_a_stack_once(rake):
    page = Page(rake.character, "Blaster pistol")
    assert page.save(damage="5D", which="one").url == page.save(damage="5D", which="one").url
    assert rake.gear["Blaster pistol"].quantity == 2


def test_back_and_save_again_follows_the_item_that_was_split_off_and_renamed(rake):
    page = Page(rake.character, "Blaster pistol")
    page.save(name="Lucky", which="one")
    page.save(name="Lucky", which="one", damage="5D")
    assert rake.gear["Blaster pistol"].quantity == 2
    assert rake.gear["Lucky"].own == {"damage": "5D"}


def test_back_and_a_second_new_item_is_warned_of_once(rake):
    page = Page(rake.character)
    page.save(name="Dise")
    page.press(name="Dice")
    assert "You have already added Dise" in page.text
    page.save()
    assert {"Dise", "Dice"} <= rake.gear.keys()


def test_two_people_keep_each_others_changes_and_are_told_of_a_clash(rake):
    mine = Page(rake.character, HEAVY)
    Page(rake.character, HEAVY, rake.world.gm).save(damage="4D", ammo="10")
    mine.press(damage="6D", note="Mine.")
    assert "this became “4D”" in mine.errors["damage"]
    mine.save()
    assert rake.gear[HEAVY].own == {"damage": "6D", "ammo": 10}


def test_a_redraw_does_not_hide_someone_elses_change(rake):
    mine = Page(rake.character, HEAVY)
    Page(rake.character, HEAVY, rake.world.gm).save(note="Stolen.")
    mine.choose("weapon")
    mine.save()
    assert rake.gear[HEAVY].note == "Stolen."


def test_someone_who_did_not_change_what_it_is_hears_that_another_did(rake):
    mine = Page(rake.character, "Flask")
    rake.save("Flask", {"physical": "2D"}, base="armour", user=rake.world.gm)
    mine.press(note="Dented.")
    assert "what it is became “Armour of its own”" in mine.text
    mine.save()
    assert rake.gear["Flask"].own["physical"] == "2D"
    assert rake.gear["Flask"].note == "Dented."


def test_what_was_typed_for_an_item_that_was_given_away_stays_on_the_page(rake):
    page = Page(rake.character, HEAVY)
    rake.give_away(HEAVY)
    page.press(damage="6D", note="A long story.")
    assert "Rake no longer has Heavy blaster pistol" in page.text
    assert [page["damage"], page["long"], page["note"].strip()] == ["6D", "50", "A long story."]
    assert HEAVY not in rake.gear
    assert "<form" not in Page(rake.character, HEAVY).text.partition("<main")[2].split("</main")[0]


def test_a_player_sees_what_waits_and_can_revise_it_after_a_refusal(rake):
    rake.allow("by-hand")
    page = Page(rake.character, HEAVY)
    reply = page.save(damage="6D", message="I had it tuned.")
    assert "keeps its old numbers until then" in page.client.get(reply.url).text
    assert Page(rake.character, HEAVY)["damage"] == "6D"
    assert Page(rake.character, HEAVY, rake.world.gm)["damage"] == "5D"
    asked = AdvanceRequest.objects.get(kind="gear")
    inbox = client_for(rake.world.gm).get(reverse("inbox")).text
    assert all(words in inbox for words in (HEAVY, "6D", "I had it tuned."))
    approvals.decline(rake.world.gm_access, asked.pk, "Too much.")
    assert "Change and send again" in page.client.get(reverse("inbox")).text
    assert Page(rake.character, HEAVY, request=asked.pk)["damage"] == "6D"


def test_approve_all_gives_each_item_its_numbers(rake):
    rake.allow("by-hand")
    asked = [rake.save(name, {"ammo": 9}).request for name in (HEAVY, "Blaster pistol")]
    chosen = " ".join(f"{one.pk}:{approvals.stamp_of(one)}" for one in asked)
    client_for(rake.world.gm).post(reverse("approve-several"), {"all": chosen})
    assert rake.gear[HEAVY].own == rake.gear["Blaster pistol"].own == {"ammo": 9}


def test_the_gm_edits_an_npcs_gear_at_once(world):
    npc = world.active(kind="npc", unowned=True, as_is=True, gear=[{"name": "Club"}])
    page = Page(npc, "Club", world.gm)
    page.choose("weapon")
    page.save(damage="2D")
    assert build_of(npc).gear[0].own["damage"] == "2D"


def test_a_house_rule_that_moves_a_waiting_change_is_warned_of_and_sends_it_back(rake):
    rake.allow("by-hand")
    asked = rake.save(HEAVY, {"damage": "5D+1"}).request
    gm = Gm(rake.world)
    url = f"{gm.url('homebrew-entry', 'weapon')}?edit=heavy-blaster-pistol"
    preview = gm.review(url, {"damage": "4D"})
    assert "Approving it would send it back" in preview.text
    assert "new character" not in preview.text
    gm.confirm(url, preview)
    assert "have changed since this was sent" in rake.world.approve(asked).answer


def test_the_gm_undoes_a_change_from_the_history(rake):
    rake.save(HEAVY, {"damage": "9D"})
    entry = rake.character.entries.latest("sequence")
    url = reverse("undo", args=[rake.character.pk, entry.sequence])
    gm = client_for(rake.world.gm)
    assert "Damage 9D → 5D" in gm.get(url).text
    gm.post(url)
    assert rake.gear[HEAVY].is_plain
    assert rake.character.events.get().undone_at


def test_unusable_numbers_from_a_file_are_shown_and_can_be_put_right(world):
    broken = {"key": "weapon:blaster-pistol", "name": "Odd", "own": {"ammo": -3, "blast_radius": 2}}
    character = world.draft(gear=[broken])
    page = Page(character, "Odd")
    page.press()
    assert page.errors.keys() == {"ammo"}
    page.save(ammo="3")
    assert build_of(character).gear[0].own == {"ammo": 3}


def test_renaming_what_the_rules_lack_keeps_its_numbers(world):
    character = world.draft(gear=[{"key": "weapon:house-gun", "name": "Gun", "own": {"ammo": 3}}])
    Page(character, "Gun").save(name="Old gun")
    assert build_of(character).gear[0].own == {"ammo": 3}


def test_a_drafts_own_item_has_a_price_and_leads_back_to_the_builder(world):
    character = world.draft()
    page = Page(character)
    page.choose("weapon:blaster-pistol", paid="30", quantity="2")
    page.choose("armour", name="Plate")
    assert page.save().url.startswith(reverse("build-step", args=[character.pk, "gear"]))
    assert gear_cost(build_of(character)) == 60


@pytest.mark.parametrize("game", ["d6", "ush", "fate", "eote"])
def test_everything_in_a_games_catalogue_saves_untouched_as_it_is_listed(db, game):
    world = World(game)
    character = world.draft({}, as_is=True)
    catalogue = wares(build_of(character))
    one_of_each_group = {ware.group: key for key, ware in catalogue.items()}.values()
    for key in one_of_each_group:
        page = Page(character)
        page.choose(key)
        page.save()
    assert all(item.is_plain for item in build_of(character).gear)
    for kind in world.game.gear.kinds:
        page = Page(character)
        page.choose(kind, name=f"My {kind}")
        page.save(**{"eote": {"skill": "melee"}}.get(game, {}))
    assert len(build_of(character).gear) == len(one_of_each_group) + len(world.game.gear.kinds)


def test_the_gm_edits_cargo_in_a_ships_hold(world):
    ship = world.ship()
    Page(ship, user=world.gm).save(name="Spice", quantity="12")
    assert [(item.name, item.quantity) for item in build_of(ship).gear] == [("Spice", 12)]


def edge_draft(*gear):
    world = World("eote")
    return world, world.draft({}, as_is=True, gear=gear)


def test_a_quality_with_no_amount_counts_once(db):
    _, draft = edge_draft()
    page = Page(draft)
    page.choose("weapon:blaster-rifle")
    page.save(**{"qualities.0": "superior", "qualities.1": ""})
    assert build_of(draft).gear[0].own["qualities"] == {"superior": 1}


def test_an_attachment_in_the_builders_shop_leads_to_the_card_where_it_is_fitted(db):
    world, draft = edge_draft(
        {"key": "weapon:blaster-rifle", "name": "Blaster Rifle"},
        {"key": "attachment:augmented-spin-barrel", "name": "Augmented Spin Barrel"},
    )
    page = client_for(world.player).get(reverse("build-step", args=[draft.pk, "gear"])).text
    places = re.findall(r'href="#(\w+)"\s*><svg[^#]*#arrow-down', page)
    assert len(places) == 2
    assert all(f'id="{place}"' in page for place in places)
