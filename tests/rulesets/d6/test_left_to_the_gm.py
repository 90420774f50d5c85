"""The manual's "Left to the GM" is in step with what the product leaves to them."""

import re
from pathlib import Path

from rulesets.d6.models import ClassicPower, Power, SpeciesTrait
from rulesets.d6.play.power_tables import left_to_the_gm, stock_uses
from rulesets.d6.play.situations import has_switch
from tests.rulesets.d6.people import D6

ROOT = Path(__file__).parents[3]
MANUAL = ROOT / "docs" / "games" / "d6-play.md"
# Each base rule, with the words by which the product hands it over, if it has an occasion to.
BASE_RULES = {
    "A 1 on the wild die": "complication",
    "Initiative": "may choose to go second",
    "Acting while incapacitated or dying": "act only if the GM allows it",
    "A stun's 30 minutes, a knockout's minutes, a day": "A new day",
    "Stun settings": "Set by hand",
    "Ship damage": "The GM says which system suffers",
    "Shields over several arcs": "arc",
    "Species traits with no dice": "only a reminder",
}


def listed_under(heading):
    section = MANUAL.read_text(encoding="utf-8").partition(f"### {heading}")[2]
    return re.findall(r"^\| (.+) \| (.+) \|$", section.partition("\n#")[0], re.MULTILINE)[1:]


def test_it_lists_exactly_the_classic_and_tafs_powers_that_leave_something():
    powers = D6.stock.of(ClassicPower).values()
    rows = listed_under("Classic and TAFS powers")
    listed = {name: left for names, left in rows for name in names.split(", ")}
    assert listed == {power.name: power.left for power in powers if power.left}
    assert all(power.left or power.effect != "none" for power in powers)


def test_it_lists_exactly_the_force_attributes_powers_that_leave_something():
    powers = D6.stock.of(Power)
    left = left_to_the_gm()
    assert dict(listed_under("Force attribute powers")) == {powers[k].name: left[k] for k in left}
    for key in powers.keys() - left.keys():
        assert all(use.effect and not use.dark for use in stock_uses()[key])


def test_it_lists_the_base_rules_that_the_product_hands_over():
    files = [*(ROOT / "rulesets" / "d6").rglob("*.py")]
    product = " ".join(file.read_text(encoding="utf-8") for file in files)
    assert [name for name, _ in listed_under("Base rules")] == list(BASE_RULES)
    assert [words for words in BASE_RULES.values() if words not in product] == []
    assert not all(map(has_switch, D6.stock.of(SpeciesTrait).values()))
