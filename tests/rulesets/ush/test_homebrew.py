"""Homebrew in play."""

from rulesets.ush import RULESET
from tests.rulesets.ush.scenes import Player, brewed


def test_a_homebrew_schtick_works_with_a_homebrew_weapon():
    homebrew = [
        brewed("weapon", "hb-slugger", type="rifle", damage=5, accuracy=1),
        brewed(
            "schtick", "hb-aim", type="gun", standing={"attack": 2}, tap="+1", tapped={"damage": 1}
        ),
    ]
    player = Player(homebrew=homebrew, weapon="hb-slugger", active="hb-aim")
    player.do("tap", schtick="hb-aim")
    assert (player.live("attack-pool"), player.live("damage")) == (9, 6)


def test_a_sheet_opens_after_its_homebrew_has_gone():
    gone = dict.fromkeys(("weapon", "skill", "attribute", "ship", "enemy"), "hb-gone")
    player = Player(active="hb-gone", **gone)
    for tab in RULESET.play.tabs(player.build):
        assert player.panel(tab.key).weapon.key == "bare-hands"
