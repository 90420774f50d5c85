import pytest

from characters.operations import play
from rulesets.core import BadInput
from rulesets.core.play import Params
from tests.rulesets.eote.scenes import PILOT
from tests.world import World, build_of


def test_one_characters_debts_freeze_everyones_xp_until_they_are_paid_down(db):
    world = World("eote")
    saver = world.active(PILOT)
    debtor = world.active(PILOT, owner=world.fellow)

    def owe(way, amount):
        sent = Params({"entry": "obligation:debt", "way": way, "amount": str(amount)})
        play.act(world.access_to(debtor), "obligation", sent)

    owe("gain", 81)
    with pytest.raises(BadInput, match="Obligation is 101"):
        world.buy(saver, {"skill:cool": 1})
    owe("pay", 1)
    world.buy(saver, {"skill:cool": 1})
    assert build_of(saver).balances["xp"] == 80 - 10
