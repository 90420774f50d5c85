"""Undo and Redo in the builder, for drafts and baskets."""

from dataclasses import replace
from random import Random

import pytest

from characters.models import Basket, Character, EditHistory, SecretNote
from characters.operations import characters, editing, requests
from characters.operations.edit_history import History
from characters.presenters.builder import BuilderPage
from rulesets.core.choices import Bench
from tests.characters.views.test_builder import Tab
from tests.games import games_with_demos
from tests.rulesets import chaos
from tests.world import World, build_of, client_for

pytestmark = pytest.mark.any_database
UNDO = {"undo": "1"}
REDO = {"redo": "1"}


def history_of(character):
    return History(Character.objects.get(pk=character.pk))


def stored(character):
    row = Character.objects.get(pk=character.pk)
    build = build_of(character)
    traits = list(build.every_trait.items())
    return (row.name, row.story, traits, build.notes, build.gear, build.balances, build.play)


@pytest.mark.parametrize("way", ["new", "veteran", "ship"])
@pytest.mark.parametrize("game", games_with_demos(), ids=lambda game: game.key)
def test_any_edits_are_undone_and_redone_exactly(db, game, way):
    world = World(game.key)
    random = Random(f"{game.key} {way}")
    kind = "ship" if way == "ship" and game.has_ships else "player"
    draft = characters.create(world.player, game, kind=kind, as_is=way == "veteran")
    character_access = world.access_to(draft)
    states = [stored(draft)]
    for _ in range(45):
        builder = BuilderPage(draft, Bench(build_of(draft)), "")
        builder = replace(builder, step_key=random.choice(builder.steps[:-1]).key)
        editing.edit_draft(
            character_access, [chaos.any_edit([card.section for card in builder.cards], random)]
        )
        if stored(draft) != states[-1]:
            states.append(stored(draft))
    assert len(states) > 8
    for state in reversed(states[:-1]):
        assert not editing.edit_draft(character_access, [("undo", "1")]).errors
        assert stored(draft) == state
    for state in states[1:]:
        assert not editing.edit_draft(character_access, [("redo", "1")]).errors
        assert stored(draft) == state


def test_a_template_says_what_it_replaced_and_is_undone_after_a_reload(world):
    draft = world.draft(gear=[{"key": "weapon:blaster-pistol", "name": "Blaster Pistol"}])
    before = stored(draft)
    reply = Tab(world, draft, "build/template/").save({"pick:template": "template:young-jedi"})
    assert "The template replaced Dexterity 3D+1" in reply.text
    reloaded = Tab(world, draft, "build/skills/", "second")
    assert "Undo <small>Choose Young Jedi" in reloaded.client.get(reloaded.url).text
    assert "Redo <small>Choose Young Jedi" in reloaded.save(UNDO).text
    assert stored(draft) == before


def test_trying_templates_on_an_empty_draft_warns_of_nothing(world):
    tab = Tab(world, characters.create(world.player, world.game), "build/template/")
    for key in ("young-jedi", "pirate"):
        assert not tab.save({"pick:template": f"template:{key}"}).context["swept"]


def test_a_run_of_typing_is_one_step(world):
    draft = world.draft(name="")
    tab = Tab(world, draft, "build/story/")
    for text, run in [("Al", "a"), ("Aldric", "a"), ("Aldric of", "b"), ("Aldric of Ossik", "b")]:
        tab.save({"name": text, "run": run})
    for name in ("Aldric", ""):
        tab.save(UNDO)
        assert Character.objects.get().name == name
    assert "There is nothing to undo" in tab.save(UNDO).text


def test_a_new_edit_ends_what_could_be_redone(world):
    draft = world.draft()
    tab = Tab(world, draft, "build/skills/")
    for fields in ({"rank:skill:dodge": "1"}, UNDO, {"rank:skill:con": "1"}):
        tab.save(fields)
    assert tab.save(REDO)["X-Refused"] and not build_of(draft).rank("skill:dodge")


def test_an_undo_that_is_delivered_twice_takes_one_step(world):
    draft = world.draft()
    tab = Tab(world, draft, "build/skills/")
    for rank in "123":
        tab.save({"rank:skill:dodge": rank})
    for heard in (False, True):
        tab.save(UNDO | {"key": "once", "was": ""}, heard=heard)
    assert build_of(draft).rank("skill:dodge") == 2


def test_a_field_name_with_a_nul_in_it_is_stored_clean(world):
    draft = world.draft()
    Tab(world, draft, "build/skills/").save({"note:skill:bla\x00ster": "Quick"})
    assert history_of(draft).to_undo.label == "Edit the note on Blaster"


def test_the_last_fifty_steps_are_kept(world):
    draft = world.draft()
    character_access = world.access_to(draft)
    for number in range(1, 54):
        editing.edit_draft(character_access, [("name", f"Clone {number}")])
    while not editing.edit_draft(character_access, [("undo", "1")]).errors:
        pass
    assert Character.objects.get().name == "Clone 3"


def test_long_stories_keep_fewer_steps(world):
    character_access = world.access_to(world.draft())
    for letter in "abcdefgh":
        editing.edit_draft(character_access, [("story", letter * 20_000)])
    assert len(EditHistory.objects.get().done) == 4  # each is just over 40,000 of the 200,000


def test_secret_notes_are_no_part_of_it(world):
    draft = world.draft()
    tab = Tab(world, draft, "build/story/")
    for fields in ({"story": "A pilot"}, {"secret": "A spy"}, UNDO):
        tab.save(fields)
    assert SecretNote.objects.get().text == "A spy"
    assert "spy" not in str(EditHistory.objects.values().get())


def test_what_a_gm_deleted_does_not_come_back_for_the_player_who_takes_over(world):
    draft = world.draft(unowned=True)
    tab = Tab(world, draft, "build/story/", user=world.gm)
    for story in ("The traitor", "A pilot"):
        tab.save({"story": story})
    characters.set_claim_link(world.access_to(draft), wanted=True)
    characters.claim(world.player, Character.objects.get())
    assert Tab(world, draft, "build/story/").save(UNDO)["X-Refused"]
    assert Character.objects.get().story == "A pilot"


def test_a_gm_and_a_player_share_the_steps(world):
    draft = world.draft()
    Tab(world, draft, "build/skills/", user=world.gm).save({"rank:skill:dodge": "2"})
    assert history_of(draft).to_undo.label == "Dodge 3D+1 → 4D"
    Tab(world, draft, "build/skills/", "second").save(UNDO)
    assert not build_of(draft).rank("skill:dodge")


def test_a_name_that_was_changed_outside_the_builder_stays(world):
    draft = world.draft()
    Tab(world, draft, "build/story/").save({"name": "Aldric"})
    characters.describe(world.access_to(draft), "Bram", "", "")
    assert "Could not undo “Edit the name”" in Tab(world, draft, "build/story/").save(UNDO).text
    assert Character.objects.get().name == "Bram"


def test_approval_and_sending_a_basket_each_start_afresh(world):
    draft = world.draft()
    Tab(world, draft, "build/skills/").save({"rank:skill:dodge": "1"})
    world.approve(requests.submit_draft(world.access_to(draft)))
    assert history_of(draft).to_undo is None

    tab = Tab(world, draft, "advance/review/")
    stamp = tab.save({"rank:skill:con": "1"}).context["builder"].proposal.stamp
    request = requests.send_basket(world.access_to(draft), draft, note="", key="k", stamp=stamp)
    assert history_of(draft).to_undo is None

    requests.withdraw(world.access_to(draft), request.pk)
    requests.reopen(world.access_to(draft), request.pk)
    Tab(world, draft, "advance/review/").save(UNDO)
    assert Basket.objects.get().changes == []


def test_an_emptied_basket_comes_back_in_order_with_its_flags(world):
    tessa = world.active()
    flag = world.game.flags[0]
    tab = Tab(world, tessa, "advance/review/")
    for fields in ({"rank:skill:dodge": "1"}, {"rank:skill:con": "1"}):
        tab.save(fields)
    changes = Basket.objects.get().changes
    for fields in ({f"flag:{flag.key}": str(int(not flag.default))}, {"empty": "1"}, UNDO):
        tab.save(fields)
    assert Basket.objects.get().changes == changes
    assert tab.save(UNDO).context["builder"].proposal.flags[flag.key] == flag.default


def test_a_raise_whose_start_has_moved_does_not_come_back(world):
    tessa = world.active()
    tab = Tab(world, tessa, "advance/review/")
    for fields in ({"rank:skill:dodge": "1"}, {"rank:skill:con": "1"}, {"empty": "1"}):
        tab.save(fields)
    world.buy(tessa, {"skill:dodge": "0D+1"})
    assert "Could not undo all of “Empty the basket”" in tab.save(UNDO).text
    assert Basket.objects.get().changes == [["skill:con", 0, 1]]


def test_undo_works_without_scripts_and_never_drops_what_was_typed(world):
    draft = world.draft()
    client = client_for(world.player)
    url = f"{draft.get_absolute_url()}build/story/"
    form = {"name": "Aldric", "story": "", "secret": "", "key": ""}
    assert "Press Undo again" in client.post(url, form | UNDO).text
    assert Character.objects.get().name == "Aldric"
    client.post(url, form | UNDO)
    assert Character.objects.get().name == "Tessa Vane"
