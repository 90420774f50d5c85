"""Which parts of the builder's page an edit changed, so that a reply holds only those."""

from collections.abc import Sequence
from dataclasses import dataclass
from threading import Lock

from characters.presenters.builder import REVIEW, BuilderPage
from characters.presenters.builder_cards import BuilderRow, Card
from rulesets.core.choices import Adder, Text


@dataclass(frozen=True)
class Patch:
    """The parts of a page to send again. With `whole`, the step's body goes in one piece."""

    panels: Sequence[str]
    whole: bool = False
    cards: Sequence[Card] = ()
    lines: Sequence[tuple[Card, BuilderRow]] = ()


def patch(before: BuilderPage | None, after: BuilderPage) -> Patch:
    """What turns the page `before` into the page `after`. With no `before`, that is all of it."""
    if before is None or after.step.key == REVIEW or before.step.key != after.step.key:
        return Patch(list(after.panels), whole=True)
    shown = before.panels
    panels = [name for name, drawn in after.panels.items() if drawn != shown[name]]
    if [card.anchor for card in before.cards] != [card.anchor for card in after.cards]:
        return Patch(panels, whole=True)
    cards = []
    lines = []
    for old, new in zip(before.cards, after.cards, strict=True):
        if old.frame != new.frame or (new.section.template and old != new):
            cards.append(new)
        elif not new.section.template:
            for was, line in zip(old.lines, new.lines, strict=True):
                if was != line or _was_typed_in(line, after):
                    lines.append((new, line))
    return Patch(panels, cards=cards, lines=lines)


def _was_typed_in(line: BuilderRow, builder: BuilderPage) -> bool:
    """Such a row is sent even if nothing in it changed, so that its old error is cleared."""
    control = line.row.control
    return isinstance(control, Text | Adder) and control.field in builder.typed


class LastDrawn:
    """The page that the last edit at each address drew, which the next one is compared with.

    It is only a cache: a process that does not have the page works it out again.
    """

    MOST = 64

    def __init__(self) -> None:
        self._pages: dict[str, BuilderPage] = {}
        self._lock = Lock()

    def take(self, path: str) -> BuilderPage | None:
        with self._lock:
            return self._pages.pop(path, None)

    def keep(self, path: str, builder: BuilderPage) -> None:
        with self._lock:
            self._pages[path] = builder
            if len(self._pages) > self.MOST:
                del self._pages[next(iter(self._pages))]
