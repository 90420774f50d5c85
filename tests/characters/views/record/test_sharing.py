import re

from django.urls import reverse

from characters.operations import characters, play, sharing
from characters.operations.rules import revise_campaign
from rulesets.core.play import Params
from rulesets.d6.models import Skill
from tests.characters.views.record.pages import text, url, veterans
from tests.world import World, client_for


def link_for(world, character):
    sharing.set_link(world.access_to(character), wanted=True)
    character.refresh_from_db()
    return reverse("shared-sheet", args=[character.share_token])


def test_a_link_shows_every_tab_of_the_sheet_and_nothing_else(any_world):
    world = any_world
    character, other = veterans(world, world.player, world.fellow)
    characters.describe(
        world.access_to(character), character.name, "Born on Teyl.", "Owes the Hutt."
    )
    link = link_for(world, character)
    first = text(None, link)
    tabs = set(re.findall(rf'href="({link}play/[^"]+)"', first))
    assert "Born on Teyl." in first and len(tabs) > 1
    numbers = set()
    for path in (*tabs, f"{link}play/log/"):
        page = text(None, path)
        numbers |= set(re.findall(rf'href="({link}why/[^"]+)"', page)[:3])
        for secret in ("Owes the Hutt.", other.name, world.campaign.name, "Awards and purchases"):
            assert secret not in page
    assert numbers
    for path in numbers:
        response = client_for(None).get(path.replace("&amp;", "&"))
        assert response.status_code == 200 and b"How it got here" not in response.content


def test_a_link_gives_no_say_over_a_sheet_that_nobody_owns(world):
    link = link_for(world, world.active(unowned=True))
    assert client_for(None).get(link).context["playing"] is False


def test_a_revoked_link_never_works_again(world):
    character = world.active()
    old = link_for(world, character)
    assert link_for(world, character) == old
    client_for(world.player).post(reverse("sharing", args=[character.pk]), {"link": "revoke"})
    new = link_for(world, character)
    assert [client_for(None).get(path).status_code for path in (old, new)] == [404, 200]
    characters.delete(world.access_to(character))
    assert client_for(None).get(new).status_code == 404


def test_a_private_sheet_is_its_players_and_the_gms(world):
    character = world.active()
    client_for(world.player).post(
        reverse("sharing", args=[character.pk]), {"visibility": "private"}
    )
    users = (world.player, world.gm, world.fellow)
    seen = [client_for(user).get(character.get_absolute_url()).status_code for user in users]
    assert seen == [200, 200, 404]


def test_a_gm_only_roll_and_secret_notes_reach_nobody_else(world):
    character = world.active()
    character_access = world.access_to(character)
    sheet = character.get_absolute_url()
    characters.describe(character_access, "Bram", "", "Owes the Hutt.")
    params = {"pool": "skill:dodge", "gm_only": "1"}
    roll = play.act(character_access, "roll", Params(params)).event.roll
    boost = play.act(character_access, "spend-cp", Params({"roll": str(roll.pk)})).event
    assert boost.entry and str(roll.pk) in text(world.gm, f"{sheet}play/log/")
    link = link_for(world, character)
    pages = [sheet, f"{sheet}play/log/", f"{sheet}history/", link, f"{link}play/log/"]
    for path in (*pages, url(world, "campaign"), url(world, "campaign-timeline")):
        page = text(world.fellow, path)
        for secret in filter(None, (str(roll.pk), roll.detail, "Owes the Hutt.", boost.note)):
            assert secret not in page, path


def every_tab(link):
    tabs = re.findall(rf'href="({link}play/[^"]+)"', text(None, link))
    return " ".join(text(None, path) for path in tabs)


def test_a_link_claims_nothing_about_the_table_that_it_cannot_see(any_world):
    world = any_world
    sheets = list(veterans(world, world.player))
    if world.game.has_ships:
        sheets.append(world.ship())
    claims = ("no ship yet", "No ship is", "No battle", "Destiny</h2>", "Party ", "party’s chart")
    for sheet in sheets:
        pages = every_tab(link_for(world, sheet))
        for claim in (*claims, "Stations</h2>", "Hitting you", str(world.campaign.pk)):
            assert claim not in pages


def test_a_links_search_has_the_book_and_none_of_the_campaigns_rules(db):
    world = World(options={"force_system": "tafs"})
    plot = Skill(key="clone-plot", name="Clone Plot", attribute="knowledge")
    rules = world.game.rules(world.options, [plot], ["skill:dodge"])
    revise_campaign(world.gm_access, rules, "", world.campaign.rules_id)
    character = world.active()
    search = f"{link_for(world, character)}rules/search/"
    own = reverse("campaign-rules-search", args=[world.campaign.pk])
    for words, secret in (("clone", "Clone Plot"), ("dodge", "Banned"), ("force", "In force")):
        assert secret in text(world.player, f"{own}?q={words}")
        for user in (None, world.player):
            page = text(user, f"{search}?q={words}")
            assert secret not in page and world.campaign.name not in page
    assert "<h3>Dodge</h3>" in text(None, f"{search}?q=dodge")
    sharing.set_link(world.access_to(character), wanted=False)
    assert client_for(None).get(search).status_code == 404
