"""A pasted block that is no character but an entry for the rules, such as a species."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from rulesets.core.build import Rules
from rulesets.core.content import Entry
from rulesets.core.errors import BadInput
from rulesets.core.homebrew import keyed, with_bans, with_entries
from rulesets.core.importing.account import Account
from rulesets.core.importing.assignments import Assignment
from rulesets.core.importing.conversion import reader_for
from rulesets.core.importing.misplaced import Misplaced
from rulesets.core.importing.reading import NAME_LENGTH, NOTE_LENGTH, Reading, Remark, brief
from rulesets.core.importing.reports import is_understood, report_of
from rulesets.core.importing.source import Source, source_of
from rulesets.core.importing.text_reader import TextReader
from rulesets.core.ruleset import Ruleset


class HomebrewBlock(Misplaced):
    """Its page takes the text by a POST, so that nobody has to paste it again."""

    takes_text = True

    def __init__(self, what: str) -> None:
        message = f"This is a {what}, not a character. It can be added to your rules as homebrew."
        super().__init__(message, "import-homebrew", f"Preview the {what}")


@dataclass(frozen=True)
class HomebrewReader:
    """The `read` of a `Reader` of such blocks. `count` says how many a text holds.

    `text` brews an entry of this `kind` last, after any that it names. That one is then given the
    reading's name, its story as a summary, and a key of its own.
    """

    kind: str
    text: TextReader
    count: Callable[[Source], int]

    def __call__(self, source: Source, reading: Reading) -> None:
        raise HomebrewBlock(reading.rules.ruleset.homebrew.name(self.kind))


@dataclass(frozen=True)
class Brew:
    """`rules` are those that were given, with the `entry` and the `parts` that it names."""

    format: str
    rules: Rules
    entry: Entry
    parts: tuple[Entry, ...]
    remarks: tuple[Remark, ...]
    account: Account
    is_accounted_for = True

    @property
    def understood(self) -> bool:
        return is_understood(self.remarks, self.account)

    @property
    def report(self) -> dict[str, list[str]]:
        return report_of(self.remarks, self.account)


def pasted_kinds(game: Ruleset) -> list[str]:
    """The kinds of entry that a game reads from text."""
    reads = (reader.read for reader in game.importers.readers)
    return [read.kind for read in reads if isinstance(read, HomebrewReader)]


def read_homebrew(
    data: bytes,
    rules: Rules | None = None,
    assignments: Mapping[str, Assignment] | None = None,
    name: str = "",
) -> Brew:
    """Read a block for these rules, or for its game's book. `name` replaces the block's own."""
    source = source_of(data)
    game, format_name, read = _reader(source, rules)
    guide = game.homebrew
    if (count := read.count(source)) > 1:
        raise BadInput(f"This text holds {count} {guide.plural(read.kind)}. Paste one at a time.")
    reading = Reading(rules or game.rules())
    account = read.text.account(source, reading, assignments or {})
    *parts, entry = reading.brewed.values()
    name = brief(name, NAME_LENGTH) or reading.name
    if not name:
        name = f"Unnamed {guide.name(read.kind)}"
        reading.default("Name", name)
    with_parts = with_entries(reading.rules, parts)
    entry = keyed(with_parts, entry.but(name=name, summary=_summary(reading)))
    if (known := reading.exact(name, read.kind)) and known.key != entry.key:
        reading.say("differs", f"These rules have a {known.name} already. This is added beside it.")
    added = [one.id for one in (*parts, entry)]
    brewed = with_bans(with_entries(with_parts, [entry]), allow=added)
    return Brew(format_name, brewed, entry, tuple(parts), tuple(reading.remarks), account)


def _reader(source: Source, rules: Rules | None) -> tuple[Ruleset, str, HomebrewReader]:
    refusal = BadInput(
        "No species was found in this text. A D6 species has a range for each attribute, "
        "such as “DEXTERITY 2D/4D”."
    )
    try:
        game, reader = reader_for(source)
    except BadInput:
        raise refusal from None
    if not isinstance(reader.read, HomebrewReader):
        raise refusal
    if rules and rules.ruleset is not game:
        raise BadInput(f"This is for {game.name}, and these rules are for {rules.ruleset.name}.")
    return game, reader.name, reader.read


def _ended(text: str) -> str:
    return f"{text}." if ": " in text[:40] and text[-1].isalnum() else text


def _summary(reading: Reading) -> str:
    """A summary is one paragraph, so a labelled line is ended as a sentence."""
    summary = " ".join(_ended(text) for text in reading.story)
    if len(summary) <= NOTE_LENGTH:
        return summary
    lost = len(summary) - NOTE_LENGTH + 1
    reading.say("differs", f"The description is {lost:,} characters too long, and its end is cut.")
    return summary[: NOTE_LENGTH - 1] + "…"
