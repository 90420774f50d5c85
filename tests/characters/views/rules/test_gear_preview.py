"""What a GM is shown before changing an attachment that someone has fitted."""

import pytest

from characters.presenters.rulebook import Rulebook
from characters.presenters.rules_preview import impact_of
from rulesets.core.amendments import Shift, amendments
from rulesets.eote.models.mods import Effect
from tests.rulesets.eote.gear.kit import BARREL
from tests.rulesets.eote.scenes import EOTE, PILOT
from tests.world import World

pytestmark = pytest.mark.django_db


def test_the_preview_of_an_edited_attachment_shows_the_weapon_that_it_changes():
    world = World("eote")
    barrel = {"key": BARREL, "name": "Barrel"}
    rifle = {"key": "weapon:blaster-rifle", "name": "Rifle", "fittings": [barrel]}
    world.active(PILOT, as_is=True, gear=[rifle])
    stock = EOTE.stock.find("attachment", "augmented-spin-barrel")
    harder = stock.but(base_mods=(Effect(change="damage", amount=3), *stock.base_mods[1:]))
    book = Rulebook(world.gm_access)
    rules = EOTE.rules(homebrew=[harder])
    (amended,) = amendments(book.rules, rules)
    assert amended.shifts == (Shift("Base mods", "Damage +1", "Damage +3"),)
    (effect,) = impact_of(book, rules, [amended]).characters
    assert effect.shifts == [Shift("Rifle: Damage", 10, 12)]
    assert effect.remark == "Has Augmented Spin Barrel, and keeps it."
