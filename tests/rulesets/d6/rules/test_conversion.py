from rulesets.core import ledger
from rulesets.core.build import differences
from rulesets.core.choices import Bench
from rulesets.core.review import review
from tests.rulesets.d6.people import CLASSIC, D6, JEDI, rich, rows


def veteran(*powers, control="2D+1"):
    grant = {"force-skill:control": control} | {f"classic-power:{key}": 1 for key in powers}
    switch = {"options": {"force_system": "attribute"}}
    return rich(CLASSIC, {"grant": grant}, switch, force_system="classic")


def converted(base, build=None):
    bench = Bench(build or base, base)
    (offer,) = rows(bench, "force")["force-attribute:force"].offers
    return D6.edit(bench, offer.field, offer.value)


def test_converting_is_one_free_request_that_leaves_a_legal_character():
    base = veteran("lightsaber-combat", "life-detection", "life-sense", "resist-stun")
    after = converted(base)
    quote = ledger.quote(base, D6.arrange(base, differences(base, after)))
    assert (quote.problems, quote.paid) == ((), {})
    assert review(after).warnings == ()
    values = {key: value.shown for key, value in D6.values(after).items()}
    assert values["force-attribute:force"] == "3D+1"
    assert values["power:lightsaber-control"] == "3D+2"
    assert values["power:life-sense"] == "4D"
    assert values["derived:force-points"] == 2
    assert "Resist Stun is given up" in [line.label for line in quote.lines]


def test_a_match_whose_prerequisite_falls_short_is_listed_with_the_reason():
    base = veteran("life-detection", "danger-sense", control="1D")
    assert converted(base).keys("power") == ["life-sense"]
    hint = rows(Bench(base, base), "force")["classic-power:danger-sense"].hint
    assert hint == "Danger Sense needs Life Sense at 3D; you have 2D+1."


def test_nothing_can_ride_along_with_a_conversion():
    base = veteran("control-pain")
    changes = differences(base, converted(base))
    for extra in ({"force-attribute:force": 30}, {"skill:dodge": 1}, {"power:telekinesis": 1}):
        assert [p.code for p in ledger.quote(base, changes | extra).problems] == ["not-allowed"]
    assert converted(base, base.with_ranks({"skill:dodge": 1})).rank("skill:dodge") == 0


def test_a_conversion_can_be_taken_out_of_the_basket():
    base = veteran("control-pain")
    assert differences(base, converted(base, converted(base))) == {}


def test_there_is_no_conversion_while_the_campaign_is_classic():
    base = rich(CLASSIC, force_system="classic")
    changes = {"force-skill:control": 0, "force-skill:sense": 0, "force-attribute:force": 6}
    assert not ledger.quote(base, changes).paid
    assert ledger.quote(base, changes).problems
    jedi = rich(JEDI)
    assert rows(Bench(jedi, jedi), "force")["force-attribute:force"].offers == ()


def test_no_force_dice_can_be_bought_before_converting():
    base = veteran()
    assert ledger.quote(base, {"force-attribute:force": 3}).problems
    assert [p.code for p in ledger.quote(base, {"force-skill:control": 8}).problems] == [
        "not-allowed"
    ]
