"""A page of several characters, as a list."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from characters.models.prepared import MAX_ADVERSARIES
from characters.presenters.import_roles import StatLineCard, stat_line_card
from characters.queries.advances import digest
from rulesets.core import BadInput, library
from rulesets.core.encounter import Foe
from rulesets.core.importing import Conversion
from rulesets.core.importing.reading import TOPICS, brief
from rulesets.core.text import counted, listed

_MOST_SAID = 5
_URGENT = ("question", "default", "differs", "guessed")


@dataclass
class Block:
    """One character of the page. With a `fault` it could not be read, and has nothing else.

    `doubts` has a heading and a few sentences for each topic that may mean a wrong number.
    """

    number: int
    name: str
    fault: str = ""
    subtitle: str = ""
    numbers: list[str] = field(default_factory=list)
    doubts: list[tuple[str, list[str]]] = field(default_factory=list)
    understood: bool = False
    foe: Foe | None = None
    card: StatLineCard | None = None
    fate: str = ""
    shelved_as: str = ""
    is_ticked: bool = True

    @property
    def is_addable(self) -> bool:
        return self.foe is not None and self.fate not in ("held", "repeat")


def blocks_of(
    texts: Sequence[str], read: Callable[[bytes], Conversion], *, as_adversaries: bool
) -> list[Block]:
    blocks = []
    for number, text in enumerate(texts, 1):
        try:
            blocks.append(_block(number, read(text.encode()), as_adversaries=as_adversaries))
        except BadInput as error:
            first_line = text.strip().partition("\n")[0]
            blocks.append(Block(number, brief(first_line, 60), fault=str(error)))
    return blocks


def _block(number: int, done: Conversion, *, as_adversaries: bool) -> Block:
    build = done.verdict.build
    block = Block(number, build.name or "Unnamed", subtitle=build.ruleset.subtitle(build))
    block.understood = done.understood
    for topic, heading in TOPICS.items():
        said = [remark.text for remark in done.remarks if remark.topic == topic]
        if len(said) > _MOST_SAID:
            said[_MOST_SAID:] = [f"And {len(said) - _MOST_SAID:,} more."]
        if said and topic in _URGENT:
            block.doubts.append((heading, said))
    if as_adversaries and (abridged := build.ruleset.encounter.stat_line(build)):
        block.foe = library.checked(library.kinds_by_key(build.rules), abridged.foe)
        block.name = block.foe.name
        block.card = stat_line_card(done, abridged)
        block.numbers = block.card.numbers
    else:
        groups = build.ruleset.highlights(build)
        lines = [" · ".join(f"{one.label} {one.shown}" for one in group) for group in groups]
        block.numbers = list(filter(None, lines))
    return block


class Listing:
    """The blocks, and what a GM's press did with them. At first every one is ticked."""

    def __init__(self, blocks: list[Block]) -> None:
        self.blocks = blocks
        self.foes = [block.foe for block in blocks if block.foe]
        self.errors: list[str] = []
        self.report: list[str] = []

    @property
    def stamp(self) -> str:
        """A fingerprint of the stat lines that are shown."""
        return digest([block.foe.model_dump() if block.foe else None for block in self.blocks])

    @property
    def faults(self) -> int:
        return sum(bool(block.fault) for block in self.blocks)

    @property
    def has_addable(self) -> bool:
        return any(block.is_addable for block in self.blocks)

    def tick(self, numbers: Collection[str]) -> list[Foe]:
        """Tick just these. Returns their stat lines."""
        for block in self.blocks:
            block.is_ticked = str(block.number) in numbers
        return [block.foe for block in self.blocks if block.foe and block.is_ticked]

    def foresee(self, fates: Sequence[library.Shelved]) -> None:
        """Note what would become of each of `foes`, if they were all added."""
        added = set()
        for block, (foe, fate) in zip([one for one in self.blocks if one.foe], fates, strict=True):
            block.fate = "repeat" if foe.name in added and fate == "held" else fate
            block.shelved_as = foe.name
            if fate == "new":
                added.add(foe.name)

    def tell(self, offered: Sequence[Foe], fates: Sequence[library.Shelved]) -> None:
        """Report what became of those that were offered to the library."""
        count = Counter(one.fate for one in fates)
        self.report.append(f"Added {counted(count['new'], 'adversary', 'adversaries')}.")
        if count["held"]:
            self.report.append(f"You had {count['held']} already.")
        pairs = zip(offered, fates, strict=True)
        renamed = [to.foe.name for foe, to in pairs if to.fate == "new" and to.foe.name != foe.name]
        if renamed:
            self.report.append(f"Numbered, since the name was taken: {listed(renamed)}.")
        if count["no room"]:
            full = f"Your library is full, at {MAX_ADVERSARIES}."
            self.errors.append(f"{full} There was no room for {count['no room']}, still ticked.")
