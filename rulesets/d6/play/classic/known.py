"""The classic powers that a character can try: those learnt, and under TAFS those engineered."""

from dataclasses import dataclass

from rulesets.core import Rules
from rulesets.d6.models import ClassicPower
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.rules import totals

TAFS_SKILLS = ("channeling", "finesse")
_STRIKES = ("blast", "injure", "stun", "push", "dimmed", "swayed", "controlled")


@dataclass(frozen=True)
class KnownPower:
    """`skills` are those that this character rolls for it."""

    entry: ClassicPower
    skills: tuple[str, ...]
    engineered: bool = False

    @property
    def key(self) -> str:
        return self.entry.key

    @property
    def name(self) -> str:
        return self.entry.name


def is_tafs(in_play: InPlay) -> bool:
    return totals.force_style(in_play.build) == "tafs"


def aimed_skill(power: ClassicPower) -> str:
    """The classic skill whose roll is made on a target, if any is."""
    if power.opposed in power.skills:
        return power.opposed
    if power.opposed != "none" or power.effect in _STRIKES:
        return power.skills[-1]
    return ""


def with_its_tables(rules: Rules, power: ClassicPower) -> ClassicPower:
    """A campaign's version of a stock power takes from the book any field that it never had."""
    book = rules.ruleset.stock.of(ClassicPower).get(power.key, power)
    if book is power or "difficulties" in power.model_fields_set:
        return power
    return book.but(**{name: getattr(power, name) for name in power.model_fields_set})


def listed_power(rules: Rules, key: str) -> ClassicPower | None:
    power = rules.content.of(ClassicPower).get(key)
    return with_its_tables(rules, power) if power else None


def known_powers(in_play: InPlay) -> dict[str, KnownPower]:
    """By key."""
    rules = in_play.build.rules
    held = in_play.build.keys("classic-power")
    if not (held or in_play.state.engineered):
        return {}
    tafs = is_tafs(in_play)
    found = {}
    for power in rules.content.of(ClassicPower).values():
        if in_play.build.rank(power.id):
            skills = TAFS_SKILLS if tafs else power.skills
            found[power.key] = KnownPower(with_its_tables(rules, power), skills)
    for made in in_play.state.engineered if tafs else ():
        entry = listed_power(rules, made.key) or _from_nothing(made.key, made.name)
        found.setdefault(made.key, KnownPower(entry, TAFS_SKILLS, engineered=True))
    return found


def _from_nothing(key: str, name: str) -> ClassicPower:
    # Not validated: an imported state may hold any key and name.
    return ClassicPower.model_construct(key=key, name=name, skills=("control",), kept_up=True)
