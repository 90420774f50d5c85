"""The manual's list of what is left to the GM, against the content."""

import re
from pathlib import Path

from rulesets.ush import RULESET
from rulesets.ush.models import Mastery, Merit, Power, Schtick
from tests.rulesets.ush.scenes import Player

MANUAL = (Path(__file__).parents[3] / "docs/games/ush.md").read_text(encoding="utf-8")
ENTRIES = [one for one in RULESET.stock if isinstance(one, Merit | Schtick | Power | Mastery)]


def test_the_manual_lists_exactly_what_the_content_leaves_to_the_gm():
    section = MANUAL.split("## Left to the GM")[1].split("\n## ")[0]
    _, *listed = re.findall(r"^\| (.+) \| (.+) \|$", section, re.MULTILINE)
    assert sorted(listed) == sorted((one.name, one.left) for one in ENTRIES if one.left)


def test_every_reminder_says_what_is_left():
    def reminds(one):
        return {getattr(one, name, "never") for name in ("remind", "remind_tap")} != {"never"}

    assert [one.id for one in ENTRIES if reminds(one) and not one.left] == []


def test_whatever_has_no_effect_is_left_to_the_gm():
    def is_applied(one):
        if isinstance(one, Schtick):
            return bool(one.standing or one.tapped) and bool(one.tapped) == bool(one.tap)
        return bool(one.effects) or one.id in (
            "mastery:guidance",
            "mastery:channel",
            "merit:starship",
        )

    assert [one.id for one in ENTRIES if not (is_applied(one) or one.left)] == []


def test_an_attack_reminds_only_of_what_is_left():
    player = Player(weapon="lightsabre", active="charge cleave riposte", target="mook")
    [reminder] = player.plan("attack").reminders
    assert reminder.startswith("Charge, for the GM: attacking in mid-move")
    assert Player(active="assault").plan("attack").reminders == ()
