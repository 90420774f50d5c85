"""Reading and checking what a form sent, for several modules of actions."""

from collections.abc import Iterable
from typing import Any, TypeVar

from rulesets.core import BadInput, Build
from rulesets.core.play import Params, State
from rulesets.fate.play import tracks
from rulesets.fate.play.party_state import Piece
from rulesets.fate.play.state import PlayState
from rulesets.fate.rules import traits

PartT = TypeVar("PartT", bound=State)
PieceT = TypeVar("PieceT", bound=Piece)


def updated(part: PartT, params: Params, *names: str) -> PartT:
    """`part` with each of the named fields that the form sent. The model bounds the numbers."""
    changes: dict[str, Any] = {}
    for name in names:
        if name not in params:
            continue
        field = type(part).model_fields[name]
        if field.annotation is bool:
            changes[name] = params.flag(name)
        elif field.annotation is int:
            low = next(limit.ge for limit in field.metadata if hasattr(limit, "ge"))
            high = next(limit.le for limit in field.metadata if hasattr(limit, "le"))
            changes[name] = params.number(name, low, high, default=0)
        else:
            changes[name] = params.text(name)
    return part.but(**changes)


def required(params: Params, name: str, what: str) -> str:
    """A text that may not be empty. `what` names it in the refusal."""
    text = params.text(name)
    if not text:
        raise BadInput(f"Write {what} first.")
    return text


def picked(pieces: Iterable[PieceT], params: Params, name: str) -> PieceT:
    """The piece of the battle board whose id the form sent."""
    sent = params.text(name)
    for piece in pieces:
        if str(piece.id) == sent:
            return piece
    raise BadInput(f"That {name} is not on the board. Choose one that is.")


def chosen_slot(build: Build, state: PlayState, params: Params) -> tracks.ConsequenceSlot:
    slots = tracks.slots(build, state)
    return slots[params.choice("slot", slots)]


def overflow_track(params: Params) -> str:
    """Where a fallen character's Dark Side stress goes when no box can take it."""
    return params.choice("overflow", (tracks.PHYSICAL, tracks.MENTAL), tracks.PHYSICAL)


def needs(build: Build, trait: str) -> None:
    """Refuse an action that belongs to an extra or a stunt that the character lacks."""
    if not build.rank(trait):
        raise BadInput(f"This needs {traits.name(build, trait)}.")
