"""Each refusal on a sheet that rests on a rule names it, and gives way to the GM."""

import pytest

from rulesets.core.overruling import RuleRefusal
from tests.rulesets.ush.scenes import SCOUNDREL, TRAINED, Player

OWNS = TRAINED | {f"schtick:{key}": 1 for key in ("orthodox-guard", "riposte", "twin-weapons")}
SABRE = {"weapon": "lightsabre"}
GUARD = SABRE | {"active": "forward-guard"}
BLOCKING = SABRE | {"active": "block", "tapped": "block"}
CASES = [
    # rule, the character, the press, and then a field of the state with what it holds
    (
        "Conflicting schticks",
        GUARD,
        "ready schtick=orthodox-guard",
        "active",
        ("forward-guard", "orthodox-guard"),
    ),
    (
        "Active schticks",
        {"active": "block charge cleave"},
        "ready schtick=riposte",
        "active",
        ("block", "charge", "cleave", "riposte"),
    ),
    ("Spent schticks", {"spent": "block"}, "ready schtick=block", "spent", ()),
    (
        "Spent schticks",
        SABRE | {"active": "block", "spent": "block"},
        "tap schtick=block",
        "tapped",
        ("block",),
    ),
    ("A tap lasts the turn", BLOCKING, "stow schtick=block", "spent", ("block",)),
    ("One type of schtick a turn", BLOCKING, "switch weapon=knife", "weapon", "knife"),
    (
        "No other taps",
        {"weapon": "knife", "active": "twin-weapons feint"},
        "tap schtick=feint",
        "tapped",
        ("feint",),
    ),
    (
        "When to tap",
        SABRE | {"active": "perfect-strike", "attacked": True},
        "tap schtick=perfect-strike",
        "tapped",
        ("perfect-strike",),
    ),
    ("Refresh", {"spent": "block", "refreshed": 2}, "refresh", "spent", ()),
    ("Refresh", {"spent": "block", "active": "block"}, "refresh schtick=block", "spent", ()),
    (
        "Force pool",
        {"mastered": "swiftness", "force_used": 4},
        "mastery mastery=dash",
        "force_used",
        4,
    ),
    ("Force pool", {"force_used": 4}, "spend pool=force", "force_used", 4),
    (
        "Once a scene",
        {"mastered": "inner-calm", "damage": 15, "revitalised": True},
        "mastery mastery=revitalise",
        "damage",
        5,
    ),
    (
        "One Premonition a story",
        {"mastered": "intuition", "premonition_used": True},
        "mastery mastery=dreams points=1",
        "force_used",
        1,
    ),
    (
        "In place of an attack",
        {"mastered": "leaping", "attacked": True},
        "mastery mastery=defensive-leap",
        "force_used",
        1,
    ),
    (
        "In place of an attack",
        {"learned": "balance", "attacked": True},
        "forgo reach=melee",
        "forgone",
        "melee",
    ),
    ("Lightsabre only", {"mastered": "push-pull"}, "mastery mastery=sabre-throw", "force_used", 1),
    ("Treatment", {"damage": 9}, "treat facilities=none", "damage", 9 - 3),
    (
        "Treatment",
        {"damage": 9, "treated": True},
        "be-treated rating=4 facilities=none",
        "damage",
        5,
    ),
]


@pytest.mark.parametrize(("rule", "play", "press", "field", "after"), CASES)
def test_a_rule_refuses_by_name_and_can_be_overruled(rule, play, press, field, after):
    player = Player(OWNS, **play)
    action, *pairs = press.split()
    fields = dict(pair.split("=") for pair in pairs)
    with pytest.raises(RuleRefusal, match=f"^{rule}: "):
        player.do(action, **fields)
    with player.overruling(rule):
        player.do(action, **fields)
    assert getattr(player.state, field) == after


def test_a_restricted_skill_that_the_gm_allows_is_rolled_on_sixes():
    player = Player(SCOUNDREL)
    with player.overruling("Restricted skills"):
        assert player.summary("check", "655", skill="jedi-lore") == "1 success: Passed"
