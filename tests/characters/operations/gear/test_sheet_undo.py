"""The sheet's Undo, while gear comes, goes and waits for the GM."""

import pytest

from characters.operations import approvals, play
from characters.queries.audit import audit
from characters.queries.item_requests import waiting_changes
from rulesets.core import BadInput
from rulesets.core.play import Params
from tests.characters.operations.gear.test_items import HEAVY, Rake


@pytest.fixture
def rake(world):
    yield Rake(world)
    assert audit()[1] == []


@pytest.mark.parametrize("name", [HEAVY, "Blaster pistol"])
def test_a_request_follows_its_item_when_a_new_name_is_undone(rake, name):
    request = rake.save(name, {"damage": "6D"}, name="Lucky", quantity=1).request
    rake.undo_on_sheet()
    assert [one.name for one in waiting_changes(rake.character)] == [name]
    request.refresh_from_db()
    approvals.approve(rake.world.gm_access, request.pk, approvals.stamp_of(request))
    tuned = [item.name for item in rake.gear.values() if item.own == {"damage": "6D"}]
    assert tuned in ([HEAVY], ["Blaster pistol #2"])


def test_what_was_dropped_comes_back_though_something_else_has_arrived(rake):
    play.act(rake.world.access_to(rake.character), "gear-drop", Params({"item": "Flask"}))
    rake.save("", {}, base="weapon", name="Spear", user=rake.world.gm)
    rake.undo_on_sheet()
    assert list(rake.gear) == [HEAVY, "Blaster pistol", "Flask", "Spear"]


def test_undo_does_not_wipe_out_numbers_that_the_gm_has_set_since(rake):
    rake.save(HEAVY, name="Lucky")
    rake.save("Lucky", {"damage": "3D"}, user=rake.world.gm)
    with pytest.raises(BadInput, match="changed this since"):
        rake.undo_on_sheet()
    assert rake.gear["Lucky"].own == {"damage": "3D"}
