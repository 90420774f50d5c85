from tests.rulesets.eote.scenes import EOTE, Party, person

ROLLS = EOTE.rolls
MYSTIC = {"specialization:force-sensitive-exile": 1, "power:move/r1c1": 1}


def test_everything_rollable_is_logged_under_the_name_that_it_gives():
    party = Party(me=person(MYSTIC))
    rollables = ROLLS.rollables(party.scene)
    assert [one.name for one in rollables[:2]] == ["Move", "Piloting - Space"]
    for one in rollables:
        quick = ROLLS.quick(party.scene, one.key)
        assert party.do(quick.action, **quick.fields).roll.label == one.logged_as


def test_a_called_roll_neither_uses_nor_changes_the_pool_builder():
    party = Party(me=person())
    party.do("tray", kind="skill", subject="cool", difficulty=5, boosts=3)
    tray = party.state_of("me")["tray"]
    called = ROLLS.called(party.scene, "piloting-space", 1)
    roll = party.do(called.action, **called.fields, real="2s 1f").roll
    assert (called.pool.shown, roll.data["pool"]) == ("yyg", [2, 1, 0, 0, 1, 0, 0])
    assert (ROLLS.succeeded(roll), party.state_of("me")["tray"]) == (True, tray)


def test_a_quick_roll_uses_the_dice_that_wait_for_it():
    party = Party(me=person(play={"waiting": [{"label": "From Zev"}]}))
    assert ROLLS.quick(party.scene, "skill:cool").pool.shown == "ggb"
    party.do("check", skill="cool")
    assert ROLLS.quick(party.scene, "skill:cool").pool.shown == "gg"


def test_a_typed_pool_is_rolled_as_it_is():
    party = Party(me=person())
    typed = ROLLS.typed(party.scene, "G")
    assert (typed.chance, ROLLS.typed(party.scene, "cool")) == (0.5, None)
    assert party.do(typed.action, **typed.fields).roll.data["pool"] == [0, 1, 0, 0, 0, 0, 0]


def test_the_pool_builder_shows_and_rolls_plain_dice_in_place_of_a_stored_attack():
    party = Party(me=person(play={"tray": {"kind": "weapon", "key": "unarmed", "defense": 2}}))
    shown = party.panel("play").tray
    assert (shown.pool.letters, shown.afresh) == ("ggpp", True)
    assert party.do("roll", afresh=1).roll.label == "Dice"
