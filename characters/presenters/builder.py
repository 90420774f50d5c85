"""What the builder shows, for a draft or a basket."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from characters.models import Character
from characters.presenters.builder_cards import BuilderRow, Card, anchor
from characters.queries.advances import Proposal
from rulesets.core import Build, Problem, Value
from rulesets.core.choices import (
    FINDER,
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
from rulesets.core.gear.cards import Appraiser, ItemCard
from rulesets.core.gear.drafts import SHOP_FINDER
from rulesets.core.lists import Window, keys_in
from rulesets.core.review import Review, review
from rulesets.core.text import counted
from rulesets.core.traits import split

# The steps that the app adds to a game's own.
GEAR = "gear"
STORY = "story"
REVIEW = "review"


@dataclass(frozen=True)
class Finding:
    """A problem, and the step that holds its field."""

    problem: Problem
    step: str
    anchor: str


@dataclass(frozen=True)
class RailStep:
    """A step in the list down the side, and how many problems it has."""

    step: Step
    problems: int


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
    # After an edit, by field: why it was refused, what was sent, and what another page stored.
    errors: Mapping[str, str] = field(default_factory=dict)
    typed: Mapping[str, str] = field(default_factory=dict)
    clashes: Mapping[str, str] = field(default_factory=dict)

    @property
    def build(self) -> Build:
        return self.bench.build

    @cached_property
    def steps(self) -> list[Step]:
        steps = list(self.build.ruleset.steps(self.bench))
        if self.bench.advancing:
            return [*steps, Step(REVIEW, "Review", "Check the basket, then send it.")]
        if self._shops or self.build.as_is:
            steps.append(self._gear_step())
        status = "Send to your GM" if self.character.campaign_id else "Start playing"
        last = Step(REVIEW, "Review", intro="A last look before play.", status=status)
        return [*steps, self._story_step(), last]

    @cached_property
    def _shops(self) -> bool:
        return self.build.kind != "ship" and (
            self.build.ruleset.has_gear or bool(wares(self.build))
        )

    @property
    def _pays(self) -> bool:
        """Whether its gear comes out of its starting credits."""
        return self._shops and self.build.ruleset.has_credits and not self.build.as_is

    def _gear_step(self) -> Step:
        build = self.build
        if build.as_is:
            return Step(
                GEAR,
                "Points and gear" if self._shops else "Points",
                intro="Type what is left unspent on your paper sheet. Nothing here is charged for.",
                status="As on paper",
                done=bool(build.balances),
                kinds=(GEAR,),
            )
        if not self._pays:
            return Step(
                GEAR,
                "Gear",
                intro="Note anything that matters. It costs nothing, and you can add more in play.",
                status=counted(len(build.gear), "item") if build.gear else "Optional",
                done=True,
                kinds=(GEAR,),
            )
        return Step(
            GEAR,
            "Gear",
            intro="Buy what you need. What you do not spend stays in your pocket.",
            status=f"{self._credits().left:,} credits left",
            done=bool(build.gear),
            kinds=(GEAR,),
        )

    def _story_step(self) -> Step:
        named = bool(self.character.name)
        if self.character.story:
            status = "Written"
        elif named:
            status = "Optional"
        else:
            status = "Needs a name"
        intro = "A name is all that is required."
        return Step(STORY, "Story", intro=intro, status=status, done=named)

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
        later = self.steps[self.steps.index(self.step) + 1 :]
        return later[0] if later else None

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
        counts = Counter(found.step for found in self.problems)
        return [RailStep(step, counts[step.key]) for step in self.steps]

    def _credits(self) -> Budget:
        purse = self.build.ruleset.opening(self.build).get(CREDITS, 0)
        cost = gear_cost(self.build)
        return Budget(
            "Credits",
            spent=cost,
            total=purse,
            spent_text=f"{cost:,}",
            total_text=f"{purse:,}",
            left_text=f"{abs(purse - cost):,}",
        )

    @cached_property
    def budgets(self) -> list[Budget]:
        if self.bench.advancing or self.build.as_is:
            return []
        budgets = list(self.build.ruleset.budgets(self.build))
        shopping = self._pays and self.step.key in (GEAR, REVIEW)
        return [self._credits(), *budgets] if shopping else budgets

    @cached_property
    def highlights(self) -> tuple[Sequence[Value], Sequence[Value]]:
        return self.build.ruleset.highlights(self.build)

    @cached_property
    def subtitle(self) -> str:
        return self.build.ruleset.subtitle(self.build)

    @property
    def gear_names(self) -> list[str]:
        return [
            f"{item.name} ×{item.quantity}" if item.quantity > 1 else item.name
            for item in self.build.gear
        ]

    @property
    def marked_gear(self) -> list[ItemCard]:
        """What differs from the book, for a last look."""
        appraiser = Appraiser(self.build)
        cards = (appraiser.carried(item) for item in self.build.gear if not item.is_plain)
        return [card for card in cards if card.marks]

    @cached_property
    def cards(self) -> list[Card]:
        messages: dict[str | None, list[str]] = {}
        for problem in self.review.problems:
            messages.setdefault(problem.trait, []).append(problem.message)
        cards = []
        for section in self._sections(self.bench):
            lines = tuple(self._line(row, messages.get(row.trait, ())) for row in section.rows)
            cards.append(Card(section, lines, self._shown(section.total)))
        return cards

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
            row=row,
            anchor=anchor(row.trait),
            problems=tuple(problems),
            error=error,
            total=self._shown(row.total),
            theirs=theirs,
        )

    def _sections(self, bench: Bench) -> Sequence[Section]:
        key = self.step.key
        build = self.build
        if key == REVIEW:
            return []
        if key == STORY:
            return [Section(STORY, rows=tuple(self._story_rows()), wide=True)]
        if key == GEAR:
            return self._gear_sections(bench.window)
        sections = build.ruleset.sections(bench, key)
        if not build.rules.banned:
            return sections
        return [replace(s, rows=tuple(filter(self._on_offer, s.rows))) for s in sections]

    def _gear_sections(self, window: Window) -> list[Section]:
        sections = []
        if self.build.as_is:
            sections.append(_opening_section(self.build))
        if self._shops:
            credits = self._credits().left if self._pays else None
            sections += gear_sections(self.build, window, credits)
        return sections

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
        return any(card.section.template in (FINDER, SHOP_FINDER) for card in self.cards)

    @property
    def has_filters(self) -> bool:
        """Whether the browser filters the rows. A long list is searched on the server instead."""
        return self.step.searchable and not self.has_long_lists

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
        """How the step shows a field. None for a button, or a field that is not on this step."""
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
    """A control's value as a browser would send it."""
    if isinstance(control.value, bool):
        return str(int(control.value))
    return str(control.value)


def _opening_section(build: Build) -> Section:
    """Where a veteran's player types the points that are left on the paper sheet."""
    rows = []
    for currency in build.ruleset.currencies:
        name = f"opening:{currency.key}"
        typed = str(build.balances.get(currency.key, ""))
        rows.append(Row(name, currency.name, Text(name, typed, placeholder="0", short=True)))
    return Section("opening", "Opening points", tuple(rows))
