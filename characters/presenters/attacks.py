"""An attack as one person may see it, on a sheet, at the table and in the API."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from characters.models import LoggedAttack
from characters.queries.attacks import headline, may_drop, may_see, undo_point
from characters.queries.fights import LoadedFight
from rulesets.core import BadInput
from rulesets.core.attacks import Attack, Choice, Question, Result, Row
from rulesets.core.referee import next_in

WITHHELD = "hidden"


@dataclass(frozen=True, kw_only=True)
class AttackCard:
    """`status` says why it has no `verdict`. `question` is there for someone who may answer it."""

    logged: LoggedAttack
    title: str
    verdict: str
    status: str
    hurt: bool
    rows: Sequence[Row]
    waits_for: str
    question: Question | None
    may_nod: bool
    may_drop: bool
    may_undo: bool

    @property
    def working(self) -> str:
        """Its numbers in a line, as far as the viewer may know them."""
        known = (row for row in self.rows if row.shown != WITHHELD)
        return " · ".join(f"{row.label}: {row.shown or row.note}" for row in known)


def attack_card(at: LoadedFight, logged: LoggedAttack) -> AttackCard:
    """For a viewer who `may_see` it."""
    attack = logged.attack
    found, status = _standing(at, logged, attack)
    rows = found.rows if found else attack.rows
    may_nod = attack.stage == "nod" and found is not None and at.venue.is_gm
    if may_nod and isinstance(found, Result):
        status = f"With your nod: {found.verdict}"
    elif attack.stage == "nod" and not isinstance(found, Question):
        rows = ()  # they tell of a result that has not come about
    rows = [_as_known(at, row) for row in rows]
    if attack.overruled:
        rows.append(Row(label="Overruled", shown="", note="; ".join(attack.overruled)))
    question = None
    asked = attack.waits_for if logged.waiting else ""
    if attack.stage == "answer" and isinstance(found, Question):
        asked = found.who
        question = replace(found, rows=rows) if at.plays(asked) else None
    return AttackCard(
        logged=logged,
        title=headline(attack),
        verdict="" if attack.waiting else attack.verdict,
        status=status,
        hurt=attack.hurt and not attack.waiting and not logged.undone_at,
        rows=rows,
        waits_for=asked,
        question=question,
        may_nod=may_nod,
        may_drop=logged.waiting and may_drop(at, attack),
        may_undo=undo_point(at, logged) is not None,
    )


def waiting_cards(at: LoadedFight) -> list[AttackCard]:
    """The attacks that have yet to end, the oldest first."""
    waiting = at.venue.attacks.filter(waiting=True).order_by("id")
    return [attack_card(at, logged) for logged in waiting if may_see(at, logged.attack)]


def _standing(
    at: LoadedFight, logged: LoggedAttack, attack: Attack
) -> tuple[Question | Result | None, str]:
    """What a waiting attack would ask or do now, and a few words on where it stands."""
    if logged.undone_at:
        return None, "Undone by the GM" if logged.undone_by_gm else "Undone"
    if not attack.waiting:
        return None, ""
    try:
        found = next_in(at.fight, attack)
    except BadInput as error:
        return None, str(error)
    if attack.stage == "nod":
        return found, "A hit, which waits for the GM"
    if isinstance(found, Result):
        return _nothing_to_ask(attack), "Waits to be finished"
    asked = at.everyone.get(found.who)
    is_party = asked is not None and found.who in at.fight.party
    return found, f"Waits for {asked.character if asked and is_party else 'the GM'}"


def _nothing_to_ask(attack: Attack) -> Question:
    """Something has changed since it asked, so any answer now ends it."""
    finish = Choice(key="finish", label="Nothing is left to choose", button="Finish")
    return Question(key="", who=attack.waits_for, title="", choices=[finish], rows=attack.rows)


def _as_known(at: LoadedFight, row: Row) -> Row:
    if at.knows(row.tells):
        return row
    return Row(label=row.label, shown=WITHHELD)
