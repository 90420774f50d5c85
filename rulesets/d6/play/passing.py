"""What is over once more than a few rounds have passed."""

from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.state import OLD_INJURY, PlayState


def after_the_fight(state: PlayState) -> PlayState:
    lasting = [one for one in state.effects if one.rounds is None and one.until != "fight"]
    return state.keeping(one.but(waits=False, fresh=False) for one in lasting).but(
        acted_in=0,
        stuns_taken=0,
        actions=1,
        force_actions=0,
        reactions={},
        defence=0,
        foe_scale="character",
        force_point=False,
        second_force_point=False,
        gift=None,
        thrown=None,
        stuns=(),
        lightsaber_lost=False,
        plan=state.plan.broken_off(),
    )


def hours_later(in_play: InPlay) -> InPlay:
    state = after_the_fight(in_play.state)
    if state.wound != "healthy":
        state = state.but(injury_age=OLD_INJURY)
    return InPlay(in_play.build, state)


def a_day_later(in_play: InPlay) -> PlayState:
    state = hours_later(in_play).state
    state = state.keeping(effect for effect in state.effects if effect.kind != "healing")
    return state.but(medpacs_used=0, medpacs_barred=False)
