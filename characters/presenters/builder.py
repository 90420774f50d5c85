"""What the builder shows, for a draft or a basket."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from characters.models import Character
from characters.queries.advances import Proposal
from rulesets.core import Build, Problem, Value
from rulesets.core.choices import (
    FINDER,
    Adder,
    Bench,
    Budget,
    Control,
    Pick,
    Row,
    Section,
    Step,
    Text,
)
from rulesets.core.gear import CREDITS, gear_cost, gear_sections, wares
from rulesets.core.lists import Window, keys_in
from rulesets.core.review import Review, review
from rulesets.core.traits import split

GEAR, STORY, REVIEW = "gear", "story", "review"


@lru_cache(maxsize=4096)
def anchor(trait: str) -> str:
    """An element id for a trait, whatever its text holds."""
    return f"t{zlib.crc32(trait.encode()):08x}"


@dataclass(frozen=True)
class Finding:
    """A problem, and the step that holds its field."""

    problem: Problem
    step: str
    anchor: str


@dataclass(frozen=True)
class RailStep:
    step: Step
    problems: int


@dataclass(frozen=True)
class BuilderRow:
    """A row with what the app knows of it."""

    row: Row
    anchor: str
    problems: tuple[str, ...] = ()
    error: str = ""
    total: int | str = ""
    theirs: str | None = None  # what another page stored in a text box meanwhile

    @property
    def classes(self) -> str:
        row, control = self.row, self.row.control
        marks = {
            "held": row.held,
            "rare": not row.common,
            "indent": row.indent,
            "locked": row.locked,
            "wrong": self.problems or self.error,
            "adder": isinstance(control, Adder),
            "text": isinstance(control, Text) and not control.short,
        }
        return " ".join(name for name, marked in marks.items() if marked)

    @property
    def has_remarks(self) -> bool:
        row = self.row
        return bool(self.error or self.problems or row.locked or row.hint or row.offers)


@dataclass(frozen=True)
class Card:
    section: Section
    lines: tuple[BuilderRow, ...]
    total: int | str = ""

    @property
    def anchor(self) -> str:
        return anchor(f"section {self.section.key}")

    @cached_property
    def has_totals(self) -> bool:
        return any(row.total for row in self.section.rows)

    @cached_property
    def has_chances(self) -> bool:
        return any(row.chance is not None for row in self.section.rows)

    @property
    def frame(self) -> tuple[object, ...]:
        """All but the rows' contents. While this holds, rows can be sent one by one."""
        anchors = [line.anchor for line in self.lines]
        return (
            replace(self.section, rows=()),
            self.total,
            anchors,
            self.has_totals,
            self.has_chances,
        )


@dataclass(frozen=True)
class Shown:
    """A field as its step shows it. `value` is written as the page would send it."""

    label: str
    control: Control
    value: str


@dataclass
class BuilderPage:
    """One step of the builder. With a `proposal` it is an advance."""

    character: Character
    bench: Bench
    step_key: str
    proposal: Proposal | None = None
    secret: str | None = None  # None where the viewer may not read it
    errors: Mapping[str, str] = field(default_factory=dict)
    typed: Mapping[str, str] = field(default_factory=dict)
    clashes: Mapping[str, str] = field(default_factory=dict)

    @property
    def build(self) -> Build:
        return self.bench.build

    @cached_property
    def steps(self) -> list[Step]:
        steps, character = list(self.build.ruleset.steps(self.bench)), self.character
        if self.bench.advancing:
            return [*steps, Step(REVIEW, "Review", "Check the basket, then send it.")]
        if self._shops or self.build.as_is:
            steps.append(self._gear_step())
        told = "Written" if character.story else "Optional" if character.name else "Needs a name"
        story = Step(STORY, "Story", "A name is all that is required.", told, bool(character.name))
        to_whom = "Send to your GM" if character.campaign_id else "Start playing"
        return [*steps, story, Step(REVIEW, "Review", "A last look before play.", to_whom)]

    @cached_property
    def _shops(self) -> bool:
        return self.build.kind != "ship" and bool(wares(self.build))

    def _gear_step(self) -> Step:
        build = self.build
        if build.as_is:
            title = "Points and gear" if self._shops else "Points"
            intro = "Type what is left unspent on your paper sheet. Nothing here is charged for."
            return Step(GEAR, title, intro, "As on paper", bool(build.balances), (GEAR,))
        left = f"{self._credits().left:,} credits left"
        intro = "Buy what you need. What you do not spend stays in your pocket."
        return Step(GEAR, "Gear", intro, left, bool(build.gear), (GEAR,), searchable=True)

    @cached_property
    def step(self) -> Step:
        """An edit can take a step away, and then the first one stands in."""
        return next((step for step in self.steps if step.key == self.step_key), self.steps[0])

    @property
    def previous(self) -> Step | None:
        place = self.steps.index(self.step)
        return self.steps[place - 1] if place else None

    @property
    def next(self) -> Step | None:
        return next(iter(self.steps[self.steps.index(self.step) + 1 :]), None)

    @cached_property
    def review(self) -> Review:
        if self.proposal:
            return Review(self.proposal.quote.problems, self.proposal.quote.warnings)
        return review(self.build)

    @property
    def waivable(self) -> bool:
        return all(problem.waivable for problem in self.review.problems)

    def _found(self, problems: Sequence[Problem]) -> list[Finding]:
        findings = []
        for problem in problems:
            trait = problem.field or problem.trait or ""
            step = self.build.ruleset.step_for(self.steps, trait) if trait else None
            place = anchor(trait) if split(trait).key else "step"
            findings.append(Finding(problem, step.key if step else "", place))
        return findings

    @cached_property
    def problems(self) -> list[Finding]:
        return self._found(self.review.problems)

    @cached_property
    def warnings(self) -> list[Finding]:
        return self._found(self.review.warnings)

    @cached_property
    def rail(self) -> list[RailStep]:
        return [
            RailStep(s, sum(found.step == s.key for found in self.problems)) for s in self.steps
        ]

    def _credits(self) -> Budget:
        purse, cost = self.build.ruleset.opening(self.build).get(CREDITS, 0), gear_cost(self.build)
        return Budget("Credits", cost, purse, f"{cost:,}", f"{purse:,}", f"{abs(purse - cost):,}")

    @cached_property
    def budgets(self) -> list[Budget]:
        if self.bench.advancing or self.build.as_is:
            return []
        budgets = list(self.build.ruleset.budgets(self.build))
        shopping = self._shops and self.step.key in (GEAR, REVIEW)
        return [self._credits(), *budgets] if shopping else budgets

    @cached_property
    def highlights(self) -> tuple[Sequence[Value], Sequence[Value]]:
        return self.build.ruleset.highlights(self.build)

    @cached_property
    def subtitle(self) -> str:
        return self.build.ruleset.subtitle(self.build)

    @cached_property
    def cards(self) -> list[Card]:
        said: dict[str | None, list[str]] = {}
        for problem in self.review.problems:
            said.setdefault(problem.trait, []).append(problem.message)
        return [
            Card(
                section,
                tuple(self._line(row, said.get(row.trait, ())) for row in section.rows),
                self._shown(section.total),
            )
            for section in self._sections(self.bench)
        ]

    def _shown(self, value_id: str) -> int | str:
        value = self.build.values.get(value_id) if value_id else None
        return value.shown if value else ""

    def _line(self, row: Row, problems: Sequence[str]) -> BuilderRow:
        control = row.control
        error = self.errors.get(control.field, "") if control else ""
        theirs = None
        if error and isinstance(control, Text):
            row = replace(row, control=replace(control, value=self.typed.get(control.field, "")))
            theirs = self.clashes.get(control.field)
        elif control and control.field in self.clashes:
            error = ""  # the control shows what is stored, and a notice says why
        return BuilderRow(
            row, anchor(row.trait), tuple(problems), error, self._shown(row.total), theirs
        )

    def _sections(self, bench: Bench) -> Sequence[Section]:
        key, build = self.step.key, self.build
        if key == REVIEW:
            return []
        if key == STORY:
            return [Section(STORY, rows=tuple(self._story_rows()), wide=True)]
        if key == GEAR:
            opening = [_opening_section(build)] if build.as_is else []
            return opening + (gear_sections(build, bench.window) if self._shops else [])
        sections = build.ruleset.sections(bench, key)
        if not build.rules.banned:
            return sections
        return [replace(s, rows=tuple(filter(self._on_offer, s.rows))) for s in sections]

    def _on_offer(self, row: Row) -> bool:
        """What is banned is shown only to those who have it."""
        banned = ":".join(split(row.trait)[:2]) in self.build.rules.banned
        return not banned or row.held or bool(self.bench.owned(row.trait))

    def _story_rows(self) -> Iterator[Row]:
        character = self.character
        yield Row("name", "Name", Text("name", character.name))
        prompt = "Where are they from, what do they want, and who is after them?"
        yield Row("story", "Story", Text("story", character.story, prompt, multiline=True))
        if self.secret is not None:
            secret = Text("secret", self.secret, multiline=True)
            yield Row("secret", "Secret notes", secret, summary="Only you and the GM see these.")

    @property
    def has_long_lists(self) -> bool:
        return any(card.section.template == FINDER for card in self.cards)

    @property
    def has_rare_rows(self) -> bool:
        return any(not line.row.common for card in self.cards for line in card.lines)

    @cached_property
    def panels(self) -> dict[str, object]:
        """Each template around the step, with what it draws."""
        quote = self.proposal.quote if self.proposal else None
        return {
            "builder/rail.html": self.rail,
            "builder/side_identity.html": (self.subtitle, self.typed.get("name")),
            "builder/side_budgets.html": (self.budgets, quote),
            "builder/side_problems.html": self.problems,
            "builder/side_highlights.html": self.highlights,
            "builder/side_dock.html": (self.budgets, quote, len(self.problems), self.next),
        }

    def controls(self) -> Iterator[Control]:
        return (control for card in self.cards for control in card.section.controls())

    def shown_in(self, name: str) -> Shown | None:
        """None for a button, or a field that is not on this step."""
        found = None
        window = Window().keeping(keys_in([name]))
        for section in self._sections(replace(self.bench, window=window)):
            for row in section.rows:
                control = row.control
                if control is None or control.field != name:
                    continue
                if not isinstance(control, Pick):
                    return Shown(row.label, control, as_sent(control))
                if control.value or found is None:
                    chosen = control.option if control.value else ""
                    found = Shown(section.title or self.step.title, control, chosen)
        return found

    @property
    def stray_errors(self) -> list[str]:
        """Errors with no row to stand beside."""
        fields = {control.field for control in self.controls()} if self.errors else set()
        return [error for name, error in self.errors.items() if name not in fields]

    @property
    def unshown_errors(self) -> list[str]:
        """On a page that was behind, a text box keeps its own error. The rest need a notice."""
        boxes = {control.field for control in self.controls() if isinstance(control, Text)}
        return [error for name, error in self.errors.items() if name not in boxes]

    @property
    def folds_warnings(self) -> bool:
        """A veteran is expected to be past the limits of a new character."""
        return self.build.as_is and not self.proposal


def as_sent(control: Control) -> str:
    if isinstance(control.value, bool):
        return str(int(control.value))
    return str(control.value)


def _opening_section(build: Build) -> Section:
    rows = (
        Row(
            f"opening:{currency.key}",
            currency.name,
            Text(f"opening:{currency.key}", str(build.balances.get(currency.key, "")), "0", True),
        )
        for currency in build.ruleset.currencies
    )
    return Section("opening", "Opening points", tuple(rows))
