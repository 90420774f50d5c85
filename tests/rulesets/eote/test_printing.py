"""What a ship's printed sheet says of its critical hits and its crew's checks."""

from tests.rulesets.eote.scenes import EOTE, ship


def printed(**play):
    return EOTE.printing.sheet(ship("firespray-patrol-craft", **play))


def test_a_critical_hit_that_strikes_one_zone_names_it():
    hits = [{"key": "shields-down", "zone": "aft"}, {"key": "shields-failing", "zone": "aft"}]
    assert [note.tag for note in printed(criticals=hits)["criticals"]] == [
        "Hard · aft zone",
        "Average",
    ]


def test_only_a_difficulty_that_never_changes_is_printed_as_dice():
    checks = {row["note"].name: row["checks"] for row in printed()["actions"]}
    assert checks["Boost Shields"] == [["Mechanics", 3]]
    for name in ("Gain the Advantage", "Damage Control: Hull", "Damage Control: Systems"):
        assert [dice for _, dice in checks[name]] == [0]
