from characters.operations import items
from rulesets.core import Item
from rulesets.core.gear.changes import ItemChange
from tests.characters.views.roles import EDITORS, MEMBERS, Route, character


def with_a_flask(stage):
    items.save_item(stage.access_to(stage.character), ItemChange(after=Item(name="Flask")))
    return character(stage)


ROUTES = [
    Route(
        "item",
        character,
        get=EDITORS,
        post=EDITORS,
        data=lambda s: {"name": "Flask"},
        fills_form=True,
    ),
    Route("api:gear", character, api=True, get=MEMBERS, post=EDITORS, data=lambda s: {"name": "A"}),
    Route(
        "api:gear-edit",
        with_a_flask,
        api=True,
        post=EDITORS,
        data=lambda s: {"item": "Flask", "base": "weapon"},
    ),
    Route(
        "api:gear-remove", with_a_flask, api=True, post=EDITORS, data=lambda s: {"item": "Flask"}
    ),
]
