"""A person's word on what a part of their text is, in place of the reader's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rulesets.core.build import MAX_AMOUNT
from rulesets.core.content import Content, Entry
from rulesets.core.errors import BadInput
from rulesets.core.importing import markup
from rulesets.core.importing.amounts import amounts_in
from rulesets.core.importing.meanings import Balance, Gear, Meaning, Name, Note, Nothing


@dataclass(frozen=True, slots=True)
class Assignment:
    """`choice` is the key of a `Choice`. `entry` is an id of one of its kinds, or empty."""

    choice: str
    entry: str = ""


@dataclass(frozen=True)
class Choice:
    """One thing that a part can be said to be. A form draws `key` and `label`.

    If it has `kinds`, the person may also pick an entry of those; with none picked, the part's own
    words name it. `meaning` is given the part's masked words and that entry. It raises `BadInput`
    if they do not fit.
    """

    key: str
    label: str
    meaning: Callable[[str, Entry | None], Meaning]
    kinds: tuple[str, ...] = ()


def assigned_meaning(
    assignment: Assignment, words: str, choices: Sequence[Choice], content: Content
) -> Meaning:
    choice = next((one for one in choices if one.key == assignment.choice), None)
    if choice is None:
        raise BadInput("That is not one of the choices.")
    # A form sends its list of entries whatever is chosen beside it.
    if not (choice.kinds and assignment.entry):
        return choice.meaning(words, None)
    kind, _, key = assignment.entry.partition(":")
    entry = content.find(kind, key) if kind in choice.kinds else None
    if entry is None:
        raise BadInput(f"What was picked does not go with “{choice.label}”. Pick another.")
    return choice.meaning(words, entry)


def number_in(words: str, what: str, high: int) -> tuple[int, bool]:
    """The first whole number from 0 to `high` in a part, and whether the part has others."""
    amounts = amounts_in(markup.unmasked(words))
    for amount in amounts:
        if 0 <= amount <= high:
            return amount, len(amounts) > 1
    raise BadInput(f"It has no whole number from 0 to {high:,}, so it cannot be {what}.")


def balance(currency: str, label: str) -> Choice:
    """The choice of one of a game's currencies."""

    def meaning(words: str, entry: Entry | None) -> Meaning:
        amount, has_others = number_in(words, label, MAX_AMOUNT)
        return Balance(currency, amount, partial=has_others)

    return Choice(currency, label, meaning)


def value_in(words: str) -> str:
    """A part's words without their label, if they have one."""
    label, value = markup.labelled(words)
    return markup.unmasked(value or label)


NAME = Choice("name", "The character's name", lambda words, _: Name(value_in(words)))
GEAR = Choice("gear", "Gear", lambda words, _: Gear(words))
NOTE = Choice("note", "A note", lambda *_: Note())
NOTHING = Choice("nothing", "Nothing", lambda *_: Nothing("Left out"))
