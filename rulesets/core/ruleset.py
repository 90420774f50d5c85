"""What a game answers. Every method is pure: no I/O, clock or hidden randomness."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from pydantic import ValidationError

from rulesets.core.build import Amounts, Build, Changes, Rules
from rulesets.core.choices import Bench, Budget, Section, Step
from rulesets.core.content import Content, Entry, Options
from rulesets.core.editing import standard_edit
from rulesets.core.errors import BadInput, first_error
from rulesets.core.gear import Ware
from rulesets.core.play import PlayRules
from rulesets.core.problems import Problem
from rulesets.core.quotes import Currency, Flag, Quote
from rulesets.core.review import not_raised
from rulesets.core.text import integer
from rulesets.core.traits import MAX_RANK, split
from rulesets.core.values import TICK, Value


class Ruleset(ABC):
    key: ClassVar[str]
    name: ClassVar[str]
    short_name: ClassVar[str]
    blurb: ClassVar[str]  # a sentence for the front page
    notice: ClassVar[str] = ""  # credits and licence text, for the About page
    options_model: ClassVar[type[Options]]
    content_folder: ClassVar[Path]
    content_kinds: ClassVar[tuple[type[Entry], ...]]
    currencies: ClassVar[tuple[Currency, ...]]  # the first is the one that GMs usually award
    named_awards: ClassVar[tuple[tuple[str, str], ...]] = ()  # (name, label), such as milestones
    flags: ClassVar[tuple[Flag, ...]] = ()
    difficulties: ClassVar[tuple[tuple[int, str], ...]] = ()  # what the builder shows odds against
    default_difficulty: ClassVar[int] = 0
    has_ships: ClassVar[bool] = False  # whether a build may be of the kind `ship`
    party_kinds: ClassVar[tuple[str, ...]] = ()  # trait kinds that are summed in `Build.party`
    held_kinds: ClassVar[tuple[str, ...]] = ()  # trait kinds that are held or not, with no rating
    presets: ClassVar[Mapping[str, str]] = {}  # field to noun, where one press fills in a draft
    play: ClassVar[PlayRules]

    # The rules in force

    @cached_property
    def stock(self) -> Content:
        return Content.load(self.content_folder, self.content_kinds)

    def rules(
        self,
        options: Mapping[str, Any] | None = None,
        homebrew: Iterable[Entry] = (),
        banned: Iterable[str] = (),
    ) -> Rules:
        try:
            resolved = self.options_model.model_validate(options or {})
        except ValidationError as error:
            raise first_error(error, "options") from None
        entries = tuple(homebrew)
        return Rules(self, resolved, self.stock.extended(entries), entries, frozenset(banned))

    def currency(self, key: str) -> Currency:
        for currency in self.currencies:
            if currency.key == key:
                return currency
        known = ", ".join(currency.key for currency in self.currencies)
        raise BadInput(f"{self.name} has no currency {key[:40]!r}; it has {known}.")

    @cached_property
    def renewed_currency(self) -> Currency | None:
        """The currency that named awards set afresh. A game has at most one."""
        return next((currency for currency in self.currencies if currency.renews_to), None)

    def catalogue(self, rules: Rules) -> Sequence[Ware]:
        """Gear for sale. A game with none gets no gear step or tab."""
        return ()

    # Traits

    @abstractmethod
    def label(self, rules: Rules, trait: str) -> str | None:
        """A trait's name for people, or None if there is no such trait."""

    def parse_rank(self, trait: str, written: int | str) -> int:
        """A rank from a file or a form."""
        return integer(str(written), -MAX_RANK, MAX_RANK, f"The rank of {trait}")

    def format_rank(self, trait: str, rank: int) -> int | str:
        """A rank as files hold it."""
        return rank

    def describe_rank(self, build: Build, trait: str) -> str:
        """How a trait stands, for a before-and-after: `5D+1`, `Mastered`, `None`."""
        value = self.values(build).get(trait)
        return str(value.shown) if value else "None"

    def simply_held(self, trait: str) -> bool:
        """Whether rank 1 means only that the character has it."""
        return split(trait).kind in self.held_kinds

    def listed_rank(self, build: Build, value: Value) -> int | str:
        """What stands beside a trait's name in a summary."""
        return TICK if value.shown == 1 and self.simply_held(value.id) else value.shown

    @abstractmethod
    def grantable(self, build: Build) -> Sequence[tuple[str, str]]:
        """(id, label) of what a GM might grant. An id that ends in a colon takes a text."""

    def is_force(self, trait: str) -> bool:
        """Whether a trait belongs to the Force, which a GM may always want to approve by hand."""
        return "force" in split(trait).kind or "power" in split(trait).kind

    # The sheet

    @abstractmethod
    def values(self, build: Build) -> Mapping[str, Value]:
        """Every trait held, every skill that can be rolled, and the `derived:` values."""

    def explain(self, bench: Bench, value: str) -> Value | None:
        """A value's working in the builder, where it may add its odds."""
        return self.values(bench.build).get(value)

    @abstractmethod
    def subtitle(self, build: Build) -> str:
        """A few words under the name, such as "Human Smuggler"."""

    # What is wrong

    @abstractmethod
    def creation_problems(self, build: Build) -> Iterable[Problem]:
        """Rules that bind only a new character: budgets, starting caps, points `UNSPENT`."""

    @abstractmethod
    def standing_problems(self, build: Build) -> Iterable[Problem]:
        """Rules that bind at all times: prerequisites, conflicts, caps."""

    # Points

    def settled(self, build: Build) -> Build:
        """A draft as it enters play, with anything that creation left implied written down."""
        return build

    @abstractmethod
    def opening(self, build: Build) -> Amounts:
        """What a new character starts with, before gear is paid for."""

    @abstractmethod
    def price(self, build: Build, changes: Changes, flags: Mapping[str, bool]) -> Quote:
        """Price known traits in order, and report what is wrong with buying them this way.

        `ledger.quote` adds the standing problems of the result, waivers and affordability.
        Price a change even when it has a problem, since the GM may waive that.
        """

    def standing_rank(self, build: Build, trait: str) -> int:
        """The rank that an advance starts from, counting what comes free."""
        return build.rank(trait)

    def direction_problems(self, build: Build, changes: Changes) -> Iterable[Problem]:
        """An advance must raise what it names."""
        for trait, rank in changes.items():
            if rank <= self.standing_rank(build, trait):
                yield not_raised(build, trait)

    def arrange(self, build: Build, changes: Changes) -> Changes:
        """A basket's changes in the order to price them."""
        return changes

    def grant_problems(self, build: Build, changes: Changes) -> Iterable[Problem]:
        """Grants that the game forbids outright."""
        return ()

    def named_award(self, build: Build, name: str) -> Amounts:
        """What one of `named_awards` adds to the balances."""
        return {}

    def refund(self, build: Build, paid: Amounts) -> Amounts:
        """What undoing a purchase gives back."""
        return paid

    # The builder

    def blank(self, build: Build) -> Build:
        """An empty build with the ranks that a new draft should start from."""
        return build

    @abstractmethod
    def steps(self, bench: Bench) -> Sequence[Step]:
        """The game's own steps. The app adds gear, story and review."""

    @abstractmethod
    def sections(self, bench: Bench, step: str) -> Sequence[Section]: ...

    def step_for(self, steps: Sequence[Step], trait: str) -> Step | None:
        """The step that holds a trait's field."""
        return next((step for step in steps if split(trait).kind in step.kinds), None)

    @abstractmethod
    def budgets(self, build: Build) -> Sequence[Budget]:
        """Creation allowances. The app adds credits."""

    @abstractmethod
    def highlights(self, build: Build) -> tuple[Sequence[Value], Sequence[Value]]:
        """For the side panel: what the character is best at, and about three key numbers."""

    def edit(self, bench: Bench, field: str, value: str) -> Build:
        """The build with one field set. An illegal result is fine; unreadable input raises."""
        return standard_edit(bench, field, value)
