"""A form from a page that is out of date sets only the fields that the person changed."""

import pytest

from characters.models import Campaign, Character
from characters.operations import encounter, play
from rulesets.core.play import Params
from tests.tabletop import GAMES, LiveTable, fields_of
from tests.world import SMUGGLER, World, build_of

pytestmark = pytest.mark.django_db

EXTRAS = {"extra:force": 1, "extra:starship": 1}
JEDI = SMUGGLER | {"force-attribute:force": "3D", "power:telekinesis": "1D"}
PUSH = {"power": "telekinesis", "use": "push"}
SLOT = {"slot": "self/mild"}
# The game, the action, the form as two people first see it, and the change that each then makes.
FORMS = [
    ("eote", "ship-enemy", {"range": "long", "speed": 2}, {"range": "close"}, {"speed": 4}),
    ("eote", "ship-enemy", {"evading": 1, "armor": 2}, {"armor": 3}, {"evading": 0}),
    ("eote", "ship-set", {"speed": 1, "fore": 1}, {"speed": 2}, {"fore": 2}),
    ("eote", "ship-set", {"hull_repaired": 0, "aft": 1}, {"hull_repaired": 1}, {"aft": 0}),
    ("eote", "destiny-set", {"light": 2, "dark": 2}, {"light": 3}, {"dark": 1}),
    ("eote", "tray", {"difficulty": 2, "range": "short"}, {"difficulty": 4}, {"range": "long"}),
    ("fate", "roller", {"against": 2, "opposed": 0}, {"against": 4}, {"opposed": 1}),
    ("fate", "ship", {"distance": 2, "scale": "Small"}, {"distance": 4}, {"scale": "Huge"}),
    ("fate", "effect", {"name": "Push", "weapon": 0}, {"name": "Shove"}, {"weapon": 1}),
    ("fate", "set-army", {"army": 1, "name": "Ours", "fear": 1}, {"name": "501st"}, {"fear": 3}),
    ("fate", "consequence", SLOT | {"text": "Winded"}, {"text": "Bruised"}, {"recovering": 1}),
    ("fate", "consequence", SLOT | {"text": "Winded"}, {"recovering": 1}, {"text": "Bruised"}),
    ("ush", "set-by-hand", {"premonition_used": 0}, {"premonition_used": 1}, {"health": 3}),
    ("d6", "power-set", PUSH | {"targets": 0}, {"targets": 2}, {"adjustment": 5}),
]


def access_in(game):
    if game == "d6":
        world = World()
        return world.access_to(world.active(JEDI, as_is=True))
    group = LiveTable(game)
    if game == "eote":
        group.ship()
    if game != "fate":
        return group.access_to(group.ansa)
    character_access = group.access_to(group.active(EXTRAS, as_is=True))
    play.act(character_access, "add-army", fields_of({"name": "Ours"}))
    return character_access


def edited(form, change):
    typed = {name: str(value) for name, value in (form | change).items()}
    return Params(typed | {"changed": ["", *change]})


def states():
    sheets = Character.objects.order_by("pk").values_list("play", flat=True)
    return [*sheets, Campaign.objects.get().shared_play]


@pytest.mark.parametrize(("game", "action", "form", "theirs", "mine"), FORMS)
def test_two_peoples_changes_to_one_form_both_stand(game, action, form, theirs, mine):
    character_access = access_in(game)

    def after(*presses):
        for params in presses:
            play.act(character_access, action, params)
        return states()

    both = after(fields_of(form), fields_of(form | theirs | mine))
    assert after(fields_of(form), edited(form, theirs), edited(form, mine)) == both
    assert after(edited(form, {})) == both
    assert after(fields_of(form | mine)) != both, "a call that names no change sets every field"


def test_a_switch_of_the_tray_stays_on_until_it_is_itself_unticked():
    group = LiveTable("eote")
    character_access = group.access_to(group.ansa)
    play.act(character_access, "destiny-set", fields_of({"light": 1}))
    play.act(
        character_access, "tray", fields_of({"kind": "skill", "subject": "cool", "use:destiny": 1})
    )
    play.act(character_access, "tray", edited({"offered": "destiny"}, {"difficulty": 3}))
    assert build_of(group.ansa).play["tray"]["switches"] == {"destiny": 1}
    play.act(character_access, "tray", Params({"offered": "destiny", "changed": "use:destiny"}))
    assert build_of(group.ansa).play["tray"]["switches"] == {}


@pytest.mark.parametrize("game", GAMES)
def test_renaming_a_foe_leaves_every_number_and_its_note_as_they_now_are(game):
    group = LiveTable(game)
    for number, kind in enumerate(group.screen().kinds, 1):
        group.move("add-foe", kind=kind.key)
        stale = {one.name: one.typed for one in kind.fields if not one.tick} | {"foe": number}
        harm = dict.fromkeys((one.name for one in kind.harm), 1)
        encounter.move(
            group.gm_access, "edit-foe", edited(stale, harm | {"note": "Holds the door"})
        )
        before = group.screen().encounter.foes[-1]
        encounter.move(group.gm_access, "edit-foe", edited(stale, {"name": "Guard"}))
        after = group.screen().encounter.foes[-1]
        assert (after.name, after.note, after.stats) == ("Guard", "Holds the door", before.stats)
        assert harm.items() <= after.stats.items()


def test_a_foes_box_is_unticked_by_naming_it():
    group = LiveTable("fate")
    group.move("add-foe", kind="mob")
    group.move("edit-foe", foe=1, box_1="on", box_2="on")
    group.move("edit-foe", foe=1, changed="box_1")
    foe = group.screen().encounter.foes[0]
    assert (foe["box_1"], foe["box_2"]) == (0, 1)
