"""What the API says of a campaign's table. Each is made from what its reader may know."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal
from uuid import UUID

from pydantic import BaseModel, Field

from characters.api.dice import Thrown, thrown
from characters.api.schemas import Working, working
from characters.presenters.attacks import AttackCard
from characters.presenters.roll_calls import CallCard, CallLine
from characters.queries.fights import LoadedFight
from rulesets.core import attacks, stat_lines

BREACHES = "Each rule that forbids it just now, and why. A GM may overrule them."


class Blank(BaseModel):
    """Something to fill in. With `choices`, it takes one of their keys."""

    name: str
    label: str
    default: str
    tick: bool = Field(description="It takes true or false, and is false if left out.")
    choices: list[tuple[str, str]] = Field(description="Key and label.")
    group: str = Field(description="A heading that it shares with its neighbours.")


def blanks(fields: Iterable[stat_lines.Field]) -> list[Blank]:
    return [
        Blank(
            name=field.name,
            label=field.label,
            default=field.typed,
            tick=field.tick,
            choices=[(str(key), label) for key, label in field.options],
            group=field.group,
        )
        for field in fields
    ]


class Weapon(BaseModel):
    key: str
    name: str
    pool: Working
    hint: str
    chance: float | None = Field(description="Of a hit. Null if it would give away an enemy.")
    aboard: bool = Field(description="It is a ship's weapon.")
    rolls: bool = Field(description="It takes `real` dice.")
    refusal: str = Field(description="Why it cannot be used at all.")
    breaches: list[tuple[str, str]] = Field(description=BREACHES)


def weapon(offer: attacks.Offer) -> Weapon:
    plain = {name: getattr(offer, name) for name in Weapon.model_fields if name != "pool"}
    return Weapon(pool=working(offer.pool), **plain)


class Offers(BaseModel):
    """The ways for one combatant to attack another. An empty `target` is typed numbers."""

    attacker: str
    target: str
    targets: list[str]
    options: list[Blank]
    weapons: list[Weapon]


class Choice(BaseModel):
    key: str
    label: str
    hint: str
    pool: Working | None
    chance: float | None
    chance_of: str
    rolls: bool = Field(description="It takes `real` dice.")
    fields: list[Blank]
    words: str = Field(description="If not empty, what to write in the field `words`.")
    breaches: list[tuple[str, str]] = Field(description=BREACHES)


class Question(BaseModel):
    key: str
    title: str
    choices: list[Choice]


def _choice(choice: attacks.Choice) -> Choice:
    plain = {name: getattr(choice, name) for name in Choice.model_fields}
    pool = working(choice.pool) if choice.pool else None
    return Choice.model_validate(plain | {"pool": pool, "fields": blanks(choice.fields)})


class WorkingRow(BaseModel):
    label: str
    shown: str
    note: str


class Attack(BaseModel):
    id: int
    title: str
    attacker: str
    target: str
    others: list[str] = Field(description="Those whom it reaches besides its target.")
    stage: Literal["answer", "nod", "done", "dropped", "undone"]
    status: str = Field(description="What it waits for, or why it cannot go on.")
    verdict: str
    hurt: bool
    rows: list[WorkingRow]
    waits_for: str
    question: Question | None = Field(description="Only for someone who may answer it.")
    rolls: dict[str, UUID] = Field(description="Your own sheets' rolls in it, by step.")
    may_nod: bool
    may_drop: bool
    may_undo: bool
    created_at: datetime


def attack_of(at: LoadedFight, card: AttackCard) -> Attack:
    logged = card.logged
    attack = logged.attack
    own = [step.key for step in attack.steps if step.roll and at.plays(step.who)]
    question = None
    if asked := card.question:
        question = Question(
            key=asked.key, title=asked.title, choices=[*map(_choice, asked.choices)]
        )
    return Attack(
        id=logged.pk,
        title=card.title,
        attacker=attack.attacker,
        target=attack.target,
        others=list(attack.others),
        stage="undone" if logged.undone_at else attack.stage,
        status=card.status,
        verdict="" if logged.undone_at else card.verdict,
        hurt=card.hurt,
        rows=[WorkingRow(label=row.label, shown=row.shown, note=row.note) for row in card.rows],
        waits_for=card.waits_for,
        question=question,
        rolls={step: pk for step, pk in logged.rolls.items() if step in own},
        may_nod=card.may_nod,
        may_drop=card.may_drop,
        may_undo=card.may_undo,
        created_at=logged.created_at,
    )


class CalledSheet(BaseModel):
    character: UUID
    name: str
    state: Literal["rolled", "waiting", "unable", "gone"]
    pool: Working | None
    chance: float | None
    roll: Thrown | None = Field(description="Null too if it was for the GM only.")
    succeeded: bool | None
    may_roll: bool


class CalledRoll(BaseModel):
    id: int
    skill: str
    skill_name: str
    difficulty: int
    difficulty_name: str
    note: str
    gm_only: bool
    open: bool
    sheets: list[CalledSheet]
    created_at: datetime


def _called_sheet(line: CallLine) -> CalledSheet:
    return CalledSheet(
        character=UUID(line.who),
        name=line.name,
        state=line.state,
        pool=working(line.pool.pool) if line.pool else None,
        chance=line.pool.chance if line.pool else None,
        roll=thrown(line.roll) if line.roll else None,
        succeeded=line.succeeded,
        may_roll=line.may_roll,
    )


def called_roll(card: CallCard) -> CalledRoll:
    call = card.call
    return CalledRoll(
        id=call.pk,
        skill=call.skill,
        skill_name=call.skill_name,
        difficulty=call.difficulty,
        difficulty_name=card.difficulty,
        note=call.note,
        gm_only=call.gm_only,
        open=call.closed_at is None,
        sheets=[_called_sheet(line) for line in card.lines],
        created_at=call.created_at,
    )
