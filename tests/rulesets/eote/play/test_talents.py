"""Talents that are checks, or help allies. The pilot has Agility 3, 2 in all else, 12 strain."""

import pytest

from rulesets.core import BadInput
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.state import PlayState
from tests.rulesets.eote.scenes import Party, person


def party_with(*talents, ranks=(), **play):
    traits = {f"talent:{key}": 1 for key in talents} | dict(ranks)
    friends = {who: person(name=who, play={"strain": 5, "wounds": 6}) for who in ("a", "b", "c")}
    return Party(me=person(traits, play=play), **friends)


def use(party, talent, skill, real, **rest):
    return party.do("roll", kind="talent", subject=talent, skill=skill, real=real, **rest)


def state(party, who="me"):
    return PlayState.model_validate(party.state_of(who))


def test_a_once_a_session_check_has_its_difficulty_and_is_spent():
    party = party_with("bad-motivator")
    assert party.pool(kind="talent", subject="bad-motivator", skill="mechanics") == "ggppp"
    use(party, "bad-motivator", "mechanics", "0")
    assert state(party).turn.acted
    with pytest.raises(BadInput, match="is spent"):
        use(party, "bad-motivator", "mechanics", "0", new_turn=1)
    with pytest.raises(BadInput, match="no talent"):
        use(party, "contraption", "mechanics", "0")


def test_hard_headed_is_easier_for_each_further_rank_and_works_while_staggered():
    party = party_with(ranks={"talent:hard-headed": 2})
    for kind in ("staggered", "disoriented", "prone"):
        party.do("condition-add", kind=kind)
    assert party.pool(kind="talent", subject="hard-headed", skill="discipline") == "ggpppk"
    use(party, "hard-headed", "discipline", "1s")
    assert [one.kind for one in state(party).conditions] == ["prone"]


def test_improved_hard_headed_brings_strain_to_one_under_the_threshold():
    party = party_with("hard-headed", "hard-headed-improved", strain=15)
    assert party.pool(kind="talent", subject="hard-headed-improved", skill="discipline") == "ggpppp"
    use(party, "hard-headed-improved", "discipline", "1s")
    assert state(party).strain == 11


def test_rhetoric_heals_a_different_ally_for_each_success_and_inspires_them():
    talents = ("inspiring-rhetoric", "inspiring-rhetoric-improved")
    party = party_with(*talents, ranks={"skill:leadership": 2})
    use(party, "inspiring-rhetoric", "leadership", "2s 1a")
    party.do("spend", buy="rally", ally="a")
    for buy, ally in (("rally", "a"), ("rally", "me"), ("calm", "b")):
        with pytest.raises(BadInput):
            party.do("spend", buy=buy, ally=ally)
    party.do("spend", buy="calm", ally="a")
    party.do("spend", buy="rally", ally="b")
    assert "rally" not in party.offers()
    assert [state(party, who).strain for who in "abc"] == [3, 4, 5]
    assert [(one.kind, one.rounds) for one in state(party, "a").conditions] == [("inspired", 2)]
    assert party.as_("a").pool(kind="skill", subject="cool", difficulty=0) == "ggb"


def test_a_field_commander_reaches_as_many_as_presence_or_improved_twice_that():
    for improved in ((), ("field-commander-improved",)):
        party = party_with("field-commander", *improved, ranks={"skill:leadership": 1})
        use(party, "field-commander", "leadership", "1r")
        for ally in "ab":
            party.do("spend", buy="command", ally=ally)
        assert state(party, "a").strain == 6
        assert ("command" in party.offers()) == bool(improved)
    party.do("spend", buy="spur", ally="a")
    assert state(party, "a").turn.further == 1


def test_a_stim_raises_one_characteristic_for_the_encounter():
    party = party_with("stim-application")
    use(party, "stim-application", "medicine", "2s")
    party.do("spend", buy="stim:brawn", ally="a")
    assert "stim:agility" not in party.offers()
    assert state(party, "a").strain == 5 + 4
    assert party.as_("a").pool(kind="skill", subject="athletics", difficulty=0) == "ggg"
    assert InPlay(party.scene).soak().shown == 3
    party.do("end-encounter")
    assert InPlay(party.scene).soak().shown == 2


def test_an_improved_stim_is_hard_for_1_strain_and_a_supreme_triumph_raises_another():
    talents = ("stim-application", "stim-application-improved", "stim-application-supreme")
    party = party_with(*talents, ranks={"skill:medicine": 1})
    gently = {"use:talent:stim-application-improved": 1}
    assert use(party, "stim-application", "medicine", "1r", **gently).roll.detail[:6] == "ygppp:"
    party.do("spend", buy="stim:brawn", ally="a")
    party.do("spend", buy="stim-more:agility", ally="a")
    assert (state(party, "a").strain, state(party, "a").raised) == (6, ("brawn", "agility"))


def test_a_surgeon_heals_a_wound_more_for_each_rank():
    party = party_with(ranks={"talent:surgeon": 2})
    party.do("check", skill="medicine", real="2s 1a")
    party.do("spend", buy="treat", ally="a")
    party.do("spend", buy="calm", ally="a")
    assert (state(party, "a").wounds, state(party, "a").strain) == (2, 4)
    assert "treat" not in party.offers()


def test_a_smooth_talkers_triumph_can_turn_a_failure_with_the_chosen_skill():
    party = party_with(ranks={"talent:smooth-talker:charm": 1, "skill:charm": 1})
    party.do("check", skill="charm", real="1r 1f")
    assert party.do("spend", buy="talent:smooth-talker").roll.summary.startswith("Success")
    party.do("check", skill="piloting-space", real="1r")
    assert "talent:smooth-talker" not in party.offers()


def test_allies_can_switch_on_the_boosts_that_talents_lend():
    party = party_with("heightened-awareness", ranks={"talent:command": 2})
    aware = {"kind": "skill", "subject": "vigilance", "use:lent:heightened-awareness": 2}
    assert party.pool(**aware) == "ggpp"
    assert party.as_("a").pool(**aware) == "ggbbpp"
    assert party.pool(kind="skill", subject="discipline", **{"use:lent:command": 1}) == "ggbbpp"


def test_intense_presence_heals_presence_in_strain():
    party = party_with("intense-presence", strain=5)
    party.do("destiny-set", light=1)
    party.do("talent-use", talent="intense-presence")
    assert state(party).strain == 3


def test_balance_recovers_a_strain_for_each_light_point():
    party = party_with("balance", ranks={"specialization:force-sensitive-exile": 1}, strain=5)
    party.do("roll", kind="recovery", subject="cool", real="1s 2l")
    assert state(party).strain == 2


@pytest.mark.parametrize(("talents", "maneuvers"), [((), 1), (("jump-up",), 0)])
def test_jump_up_spares_the_maneuver_to_stand(talents, maneuvers):
    party = party_with(*talents)
    party.do("condition-add", kind="prone")
    party.do("effect-end", kind="prone", maneuver=1)
    assert state(party).turn.maneuvers == maneuvers


@pytest.mark.parametrize(("kind", "pool"), [("immobilized", "ggppp"), ("burning", "gggpp")])
def test_an_action_and_a_check_end_a_snare_or_a_fire(kind, pool):
    party = party_with()
    party.do("condition-add", kind=kind, rounds=3, damage=5)
    assert party.pool(kind="escape", subject=kind) == pool
    party.do("roll", real="1s")
    assert state(party).turn.acted
    assert not state(party).conditions


def test_an_inventor_adds_a_boost_or_removes_a_setback_but_not_both():
    party = party_with("inventor")
    check = {"kind": "skill", "subject": "mechanics", "setbacks": 1}
    instead = {"use:talent:inventor:instead": 1}
    assert party.pool(**check, **instead) == "ggpp"
    assert party.pool(**check, **instead, **{"use:talent:inventor": 1}) == "ggbppk"
