"""Those whom Temptation has corrupted or Domination has bound, by the names that a player types."""

from rulesets.core.overruling import Breach
from rulesets.core.play import Outcome
from rulesets.core.text import counted
from rulesets.ush.models import Mastery
from rulesets.ush.play.blows import successes_in_words
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.state import MAX_DAMAGE, MOST_LISTED, UshState, without
from rulesets.ush.play.statuses import Status
from rulesets.ush.rules import traits

TEMPT = "tempt"
DOMINATE = "dominate"


def least_price(state: UshState, mastery: Mastery) -> int:
    """The first Temptation is free, and a story's first Domination pays for the rest."""
    if TEMPT in mastery.effects and state.newly_tempted:
        return mastery.cost + 1
    if DOMINATE in mastery.effects and state.domination:
        return 0
    return mastery.cost


def known_as(state: UshState, typed: str) -> str:
    """The name as it was first typed, whatever its capitals are now."""
    names = (*state.tempted, *state.dominated)
    return next((name for name in names if name.casefold() == typed.casefold()), typed)


def tempting_breaches(state: UshState, mastery: Mastery, whom: str = "") -> list[Breach]:
    if TEMPT not in mastery.effects:
        return []
    found = []
    if state.story_begun:
        found.append(Breach("Between stories", "Use it after New story, before you act."))
    most = mastery.effects[TEMPT]
    if len(state.newly_tempted) >= most:
        found.append(Breach(mastery.name, f"It reaches {most} between one story and the next."))
    if whom and whom in state.newly_tempted:
        found.append(Breach(mastery.name, f"{whom} has been tempted since the last story."))
    return found


def tempt(state: UshState, whom: str) -> Outcome:
    """With no name, as a program may send it, it is only counted."""
    state = state.but(newly_tempted=(*state.newly_tempted, whom)[-MOST_LISTED:])
    if not whom:
        return Outcome(state=state)
    times = min(state.tempted.get(whom, 0) + 1, MAX_DAMAGE)
    tempted = dict([*state.tempted.items(), (whom, times)][-MOST_LISTED:])
    return Outcome(f"{whom}: {_corruption(times)}", state.but(tempted=tempted))


def _corruption(times: int) -> str:
    dice = counted(times, "die", "dice")
    return f"+{dice} on social rolls, and accusers lose {successes_in_words(times)}."


def _rating(character: InPlay, points: int) -> int:
    return character.rank(traits.FORCE_POWER) + character.state.domination + points


def binding_breaches(
    character: InPlay, mastery: Mastery, points: int, whom: str, theirs: int
) -> list[Breach]:
    """`theirs` is the Force Power of the one to be bound."""
    if DOMINATE not in mastery.effects or not whom:
        return []
    rating = _rating(character, points)
    found = []
    if theirs >= rating:
        found.append(Breach(mastery.name, f"It binds only a Force Power under {rating}."))
    if len(without(character.state.dominated, whom)) >= rating // 2:
        found.append(Breach(mastery.name, f"It binds {rating // 2} in a story at most."))
    return found


def dominate(character: InPlay, points: int, whom: str) -> Outcome:
    state = character.state
    rating = _rating(character, points)
    state = state.but(domination=min(state.domination + points, MAX_DAMAGE))
    note = (
        f"Force Power {character.rank(traits.FORCE_POWER)} + {state.domination}: it binds up to "
        f"{counted(rating // 2, 'person', 'people')} with Force Power under {rating}."
    )
    if whom:
        state = state.but(dominated=(*without(state.dominated, whom), whom)[-MOST_LISTED:])
        note = f"{whom} is bound for this story. {note}"
    return Outcome(note, state)


def corrupted(state: UshState) -> list[Status]:
    found = []
    for name, times in state.tempted.items():
        rest = {other: n for other, n in state.tempted.items() if other != name}
        found.append(Status(f"tempted:{name}", name, _corruption(times), state.but(tempted=rest)))
    return found


def bound(state: UshState) -> list[Status]:
    found = []
    for name in state.dominated:
        freed = state.but(dominated=without(state.dominated, name))
        found.append(Status(f"dominated:{name}", name, "Bound until a new story.", freed))
    return found


def under(state: UshState, mastery: Mastery) -> list[Status]:
    """Those on whom this mastery effect has been used."""
    if TEMPT in mastery.effects:
        return corrupted(state)
    return bound(state) if DOMINATE in mastery.effects else []
