"""A conversion's sheet and report, and the source with what became of each part."""

from collections import Counter
from dataclasses import dataclass, field

from rulesets.core import Build
from rulesets.core.forum import FITTINGS, Block, Line, sheet_blocks
from rulesets.core.importing import Account, Conversion, Part
from rulesets.core.importing.homebrew import Brew
from rulesets.core.importing.reading import TOPICS, Topic
from rulesets.core.review import label, plain_rank

STANDINGS = {"read": "Read", "guessed": "Guess", "left": "Left over"}
MOST_LISTED = 50  # under one heading, of the remarks that the source also shows
_FIRST: tuple[Topic, ...] = ("refused", "question", "default")
_MILD: tuple[Topic, ...] = ("renamed", "custom", "noted")
_FEW = 5


def shown_blocks(build: Build) -> list[Block]:
    """The sheet as text, but a ship's fittings in words: its scale is stored as a list's place."""
    blocks = sheet_blocks(build)[1]
    for place, block in enumerate(blocks):
        if build.kind == "ship" and block.heading == FITTINGS:
            blocks[place] = Block(FITTINGS, [_fitting(build, trait) for trait in build.traits])
    return blocks


def _fitting(build: Build, trait: str) -> Line:
    if rank := plain_rank(build, trait):
        return Line(label(build, trait), rank)
    return Line(text=label(build, trait))


@dataclass(frozen=True)
class Heading:
    """Each remark is a sentence, and the part that it is about if any. `more` are not listed."""

    title: str
    remarks: list[tuple[str, Part | None]]
    more: int
    is_open: bool
    is_urgent: bool

    @property
    def count(self) -> int:
        return len(self.remarks) + self.more


def headings(done: Conversion | Brew) -> list[Heading]:
    """Questions and defaults come first, and are always open."""
    parts = {part.id: part for part in done.account.parts} if done.account else {}
    found: list[Heading] = []
    for topic in dict.fromkeys([*_FIRST, *TOPICS]):
        said = [(one.text, parts.get(one.part)) for one in done.remarks if one.topic == topic]
        marked = [remark for remark in said if remark[1]]
        listed = marked[:MOST_LISTED] + [remark for remark in said if not remark[1]]
        if said:
            is_urgent = topic in _FIRST
            is_open = is_urgent or (len(said) <= _FEW and not (marked and topic in _MILD))
            found.append(
                Heading(TOPICS[topic], listed, len(said) - len(listed), is_open, is_urgent)
            )
    return found


@dataclass(frozen=True, slots=True)
class Run:
    """Some of a line. A part's caption is under its first run, and its `said` is for the editor."""

    text: str
    part: Part | None = None
    caption: str = ""
    said: str = ""


@dataclass
class SourceLine:
    runs: list[Run] = field(default_factory=list)
    after_a_gap: bool = False


def caption_of(part: Part) -> str:
    standing = STANDINGS[part.standing]
    if part.assignment and not part.refusal:
        standing += ", as you said"
    return f"{standing} · {part.taken_for}"


def source_lines(account: Account) -> list[SourceLine]:
    """The source as it was pasted. A run of blank lines is one gap."""
    lines = [SourceLine()]
    seen = set()
    for stretch in account.stretches:
        part = stretch.part
        if part and part.id in seen:
            lines[-1].runs.append(Run(stretch.text, part))
        elif part:
            seen.add(part.id)
            lines[-1].runs.append(Run(stretch.text, part, caption_of(part), " ".join(part.remarks)))
        else:
            _add_spacing(lines, stretch.text)
    return [line for line in lines if line.runs]


def _add_spacing(lines: list[SourceLine], spacing: str) -> None:
    texts = spacing.split("\n")
    for place, text in enumerate(texts):
        if place and lines[-1].runs:
            lines.append(SourceLine())
        elif place:
            lines[-1].after_a_gap = True
        is_indent = place == len(texts) - 1
        if text.strip() or (text and is_indent):
            lines[-1].runs.append(Run(text))


def tally(account: Account) -> list[tuple[str, str]]:
    """Each standing, and how many parts have it."""
    count = Counter(part.standing for part in account.parts)
    return [
        ("read", f"{count['read']:,} read"),
        ("guessed", f"{count['guessed']:,} guessed"),
        ("left", f"{count['left']:,} left over"),
    ]
