"""A character as a ruleset sees it: frozen values, with no database behind them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, wraps
from operator import attrgetter, not_
from typing import TYPE_CHECKING, Annotated, Any, Concatenate, Literal, ParamSpec, TypeVar, cast

from pydantic import Field

from rulesets.core.content import Content, Entry, Frozen, Options
from rulesets.core.lists import keys_in
from rulesets.core.problems import Problem
from rulesets.core.traits import TraitId, split
from rulesets.core.values import Value

if TYPE_CHECKING:
    from rulesets.core.ruleset import Ruleset

MAX_AMOUNT = 1_000_000_000
MAX_ITEMS = 300
MAX_FITTINGS = 20
MAX_MODS = 40
ITEM_NAME_LENGTH = 200

Amounts = Mapping[str, int]
Changes = Mapping[str, int]  # trait id to new rank, in order
ByKind = dict[str, dict[str, tuple[TraitId, int]]]
Kind = Literal["player", "npc", "ship"]
T = TypeVar("T")
E = TypeVar("E", bound=Entry)
P = ParamSpec("P")
OptionsT = TypeVar("OptionsT", bound=Options)


@dataclass(frozen=True, eq=False)
class Rules:
    """The rules in force. `content` has the homebrew in it; `banned` holds `kind:key` ids."""

    ruleset: "Ruleset"
    options: Options
    content: Content
    homebrew: tuple[Entry, ...] = ()
    banned: frozenset[str] = frozenset()

    def options_as(self, model: type[OptionsT]) -> OptionsT:
        assert isinstance(self.options, model)
        return self.options

    def with_options(self, options: Mapping[str, Any]) -> "Rules":
        """The same homebrew and bans under other options. Those left out are the book's."""
        return replace(self, options=self.ruleset.rules(options).options)

    @cached_property
    def answers(self) -> dict[object, Any]:
        """What `once_per_rules` keeps."""
        return {}


def _optional(default: Any, most: int) -> Any:
    """A field that is written only where it is set, so a plain item's JSON stays short."""
    return Field(default=default, max_length=most, exclude_if=not_)


_Word = Annotated[str, Field(max_length=100)]
_Number = Annotated[int, Field(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]
_Several = Annotated[list[_Word | _Number] | dict[_Word, _Number], Field(max_length=100)]


class Mod(Frozen):
    """One try at an option of an attachment. One that `failed` cannot be tried again.

    One that was typed in or recorded by hand was not `rolled`.
    """

    option: str = Field(min_length=1, max_length=100)
    failed: bool = False
    rolled: bool = Field(default=False, exclude_if=not_)
    price: int = Field(default=0, ge=0, le=MAX_AMOUNT)


class Fitting(Frozen):
    """An attachment, while it is part of an item. Taken off, it is an item again."""

    key: str = Field(min_length=1, max_length=100)
    name: str = Field(min_length=1, max_length=ITEM_NAME_LENGTH)
    price: int = Field(default=0, ge=0, le=MAX_AMOUNT)
    note: str = _optional("", 2000)
    mods: tuple[Mod, ...] = _optional((), MAX_MODS)


class Item(Frozen):
    """Gear. `key` is the catalogue's, or empty for the player's own; `price` was paid for each.

    `own` has the numbers in which it differs from the catalogue. With no key it has them all, and
    `kind` says what it is. `tag` tells it from others of its sort in the same hands, and `uses` is
    its holder's choice of what to roll it with. While no character carries it, `condition` keeps
    what their play state would, such as that it is out of ammunition. It always keeps what the
    game says is `lasting`.
    """

    key: str = Field(default="", max_length=100)
    name: str = Field(min_length=1, max_length=ITEM_NAME_LENGTH)
    quantity: int = Field(default=1, ge=1, le=9_999)
    price: int = Field(default=0, ge=0, le=MAX_AMOUNT)
    equipped: bool = False
    note: str = Field(default="", max_length=2000)
    kind: str = _optional("", 40)
    own: dict[_Word, bool | _Number | _Word | _Several] = _optional({}, 40)
    fittings: tuple[Fitting, ...] = _optional((), MAX_FITTINGS)
    mods: tuple[Mod, ...] = _optional((), MAX_MODS)
    uses: str = _optional("", 350)
    tag: int = Field(default=1, ge=1, le=9_999, exclude_if=lambda tag: tag == 1)
    condition: dict[_Word, _Number] = _optional({}, 20)

    @property
    def is_plain(self) -> bool:
        """Whether it has no numbers but the catalogue's."""
        return not (self.kind or self.own or self.fittings or self.mods)

    @property
    def full_price(self) -> int:
        """What was paid for one, with its attachments and mods."""
        mods = [*self.mods, *(mod for fitting in self.fittings for mod in fitting.mods)]
        return self.price + sum(one.price for one in self.fittings) + sum(mod.price for mod in mods)

    @property
    def named_ids(self) -> list[str]:
        """The ids of its entry and of its attachments' entries."""
        return [self.key, *(fitting.key for fitting in self.fittings)]


@dataclass(frozen=True)
class Past:
    """The little that rules need from the ledger. Undone entries count for nothing."""

    created: Mapping[str, int] = field(default_factory=dict)  # ranks at creation
    awards: Mapping[str, int] = field(default_factory=dict)  # named awards (milestones), counted
    last_award: str = ""  # the latest named award
    raised: frozenset[str] = frozenset()  # bought since a game session last ended
    waived: frozenset[tuple[str, str]] = frozenset()  # (code, trait); no trait means any

    def waives(self, problem: Problem) -> bool:
        named = problem.identity in self.waived or (problem.code.value, "") in self.waived
        return named and problem.waivable


@dataclass(frozen=True)
class Build:
    """`traits` holds only what the ruleset knows, at ranks other than 0; the rest is `unknown`.

    Until `in_play`, `balances` matters only `as_is`, where it holds the typed opening points.
    `notes` are the player's words on a trait, such as the name of a ship. When an advance is
    judged, `party` holds the party's summed ranks for each of `Ruleset.party_kinds`; it is empty
    outside a campaign.
    """

    rules: Rules
    name: str = ""
    kind: Kind = "player"
    traits: Mapping[str, int] = field(default_factory=dict)
    unknown: Mapping[str, int] = field(default_factory=dict)
    notes: Mapping[str, str] = field(default_factory=dict)
    gear: tuple[Item, ...] = ()
    as_is: bool = False
    in_play: bool = False
    balances: Amounts = field(default_factory=dict)
    past: Past = field(default_factory=Past)
    play: Mapping[str, Any] = field(default_factory=dict)
    party: Mapping[str, int] = field(default_factory=dict)

    @property
    def ruleset(self) -> "Ruleset":
        return self.rules.ruleset

    @property
    def content(self) -> Content:
        return self.rules.content

    @property
    def every_trait(self) -> dict[str, int]:
        return {**self.traits, **self.unknown}

    @property
    def created(self) -> Mapping[str, int]:
        """The ranks at creation, which for a draft are today's."""
        return self.past.created if self.in_play else self.traits

    def rank(self, trait: str) -> int:
        return self.traits.get(trait, 0)

    def of_kind(self, kind: str) -> Iterator[tuple[TraitId, int]]:
        return iter(self._by_kind.get(kind, {}).values())

    @cached_property
    def _by_kind(self) -> ByKind:
        found: ByKind = {}
        for trait, rank in self.traits.items():
            parts = split(trait)
            found.setdefault(parts.kind, {})[trait] = (parts, rank)
        return found

    @cached_property
    def values(self) -> Mapping[str, Value]:
        """`Ruleset.values`, worked out once."""
        return self.ruleset.values(self)

    @cached_property
    def named_keys(self) -> set[str]:
        """The keys of the entries that its traits and gear name."""
        return keys_in([*self.traits, *(one for item in self.gear for one in item.named_ids)])

    def keys(self, kind: str) -> list[str]:
        return [trait.key for trait, _ in self.of_kind(kind)]

    def but(self, **changes: Any) -> "Build":
        """As `dataclasses.replace`, at a third of the cost, for histories of thousands of steps."""
        changed = object.__new__(Build)
        vars(changed).update(zip(_FIELDS, _field_values(self), strict=True), **changes)
        return changed

    def held(self, model: type[E]) -> list[E]:
        """The entries of a kind that it has, in the order that the rules list them."""
        keys = {trait.key for trait, _ in self.of_kind(model.kind) if not trait.detail}
        if not keys:
            return []
        return [entry for key, entry in self.content.of(model).items() if key in keys]

    def unbanned(self, model: type[E]) -> list[E]:
        """The entries of a kind that the rules allow, and any others that are held."""
        entries = self.content.of(model)
        banned = (split(trait) for trait in self.rules.banned if not self.rank(trait))
        hidden = {trait.key for trait in banned if trait.kind == model.kind}
        if not hidden:
            return list(entries.values())
        return [entry for key, entry in entries.items() if key not in hidden]

    def with_ranks(self, changes: Changes | Iterable[tuple[str, int]]) -> "Build":
        """With these ranks set. Rank 0 removes a trait."""
        traits = dict(self.traits)
        unknown = dict(self.unknown)
        changes = dict(changes)
        for trait, rank in changes.items():
            known = trait in traits or self.ruleset.label(self.rules, trait) is not None
            held = traits if known else unknown
            if rank:
                held[trait] = rank
            else:
                held.pop(trait, None)
        changed = self.but(traits=traits, unknown=unknown)
        if "_by_kind" in vars(self):
            vars(changed)["_by_kind"] = _regrouped(self._by_kind, traits, changes)
        return changed

    def with_note(self, trait: str, note: str) -> "Build":
        notes = {**self.notes, trait: note}
        return replace(self, notes={key: text for key, text in notes.items() if text})


_FIELDS = [one.name for one in fields(Build)]
_field_values = attrgetter(*_FIELDS)


def _regrouped(before: ByKind, traits: Mapping[str, int], changed: Changes) -> ByKind:
    """Traits by kind after a change, which is far quicker than sorting them all again."""
    kinds = {split(trait).kind for trait in changed}
    found = before | {kind: dict(before.get(kind, {})) for kind in kinds}
    for trait in changed:
        parts = split(trait)
        if trait in traits:
            found[parts.kind][trait] = (parts, traits[trait])
        else:
            found[parts.kind].pop(trait, None)
    return found


def once_per_build(work: Callable[[Build], T]) -> Callable[[Build], T]:
    """Keep a costly answer on the build that it is about, as `cached_property` would."""
    name = f"{work.__module__}.{work.__name__}"

    @wraps(work)
    def remembered(build: Build) -> T:
        if name not in vars(build):
            vars(build)[name] = work(build)
        return cast(T, vars(build)[name])

    return remembered


def once_per_rules(work: Callable[Concatenate[Rules, P], T]) -> Callable[Concatenate[Rules, P], T]:
    """Keep a costly answer on the rules that it is about, so that it is freed with them."""

    @wraps(work)
    def remembered(rules: Rules, /, *args: P.args, **kwargs: P.kwargs) -> T:
        question = (work, *args, *kwargs.items())
        answer = rules.answers.get(question)
        if answer is None:
            answer = work(rules, *args, **kwargs)
            rules.answers[question] = answer
        return cast(T, answer)

    return remembered


def differences(before: Build, after: Build) -> dict[str, int]:
    """The ranks that turn one build into the other, removals first."""
    old = before.every_trait
    new = after.every_trait
    removed = {trait: 0 for trait in old if trait not in new}
    return removed | {trait: rank for trait, rank in new.items() if old.get(trait) != rank}
