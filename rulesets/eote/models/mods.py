"""What an attachment, one of its mods or an implant changes."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from rulesets.core import Ref
from rulesets.core.content import Frozen, Spelled, number
from rulesets.core.traits import slug

Host = Literal["weapon", "armor", "equipment", "vehicle"]

# fmt: off
WeaponChange = Literal["damage", "set-damage", "critical", "set-critical", "range", "quality-cost"]
QualityChange = Literal["quality", "set-quality", "remove-quality"]
ArmorChange = Literal["set-soak", "set-defense"]
ItemChange = Literal["encumbrance"]
HolderChange = Literal[
    "soak", "defense", "melee-defense", "ranged-defense", "capacity", "wound-threshold",
    "strain-threshold", "characteristic", "skill",
]
DiceChange = Literal[
    "boost", "setback", "remove-setback", "upgrade", "difficulty", "advantage", "threat",
]
VehicleChange = Literal[
    "speed", "handling", "armor", "hull", "system-strain", "fore", "port", "starboard", "aft",
    "zone", "silhouette", "cargo", "passengers", "hyperdrive",
]
# fmt: on
AnyChange = Literal["hard-points", "talent", "text"]
Change = Literal[
    WeaponChange,
    QualityChange,
    ArmorChange,
    ItemChange,
    HolderChange,
    DiceChange,
    VehicleChange,
    AnyChange,
]

DICE_CHANGES: tuple[Change, ...] = get_args(DiceChange)
_EVERYWHERE = Literal[DiceChange, AnyChange]
_CARRIED = Literal[_EVERYWHERE, ItemChange, HolderChange]
_POSSIBLE: dict[Host, tuple[Change, ...]] = {
    "weapon": get_args(Literal[_CARRIED, WeaponChange, QualityChange]),
    "armor": get_args(Literal[_CARRIED, ArmorChange, QualityChange]),
    "equipment": get_args(_CARRIED),
    "vehicle": get_args(Literal[_EVERYWHERE, VehicleChange]),
}
# The field that says what a change is made to. Dice may name a skill, and need not.
_SUBJECTS: dict[Change, str] = {
    **dict.fromkeys((*get_args(QualityChange), "quality-cost"), "quality"),
    **dict.fromkeys(("skill", *DICE_CHANGES), "skill"),
    "characteristic": "attribute",
    "talent": "talent",
}
_NEVER_NEGATIVE = {
    *("set-damage", "set-critical", "set-quality", "set-soak", "set-defense", "talent"),
    *("boost", "setback", "remove-setback", "upgrade", "advantage", "threat"),
}
MOST_MODS = 30  # that one attachment may offer
_MOST = 100  # for any amount but a ship's room
_ROOM = ("cargo", "passengers")

# What the homebrew form and the working call each change.
NAMES: dict[Change, str] = {
    "set-damage": "Damage, set to",
    "critical": "Critical rating",
    "set-critical": "Critical rating, set to",
    "range": "Range bands",
    "quality-cost": "Advantage to trigger a quality",
    "quality": "A quality’s rating",
    "set-quality": "A quality, set to",
    "remove-quality": "A quality is removed",
    "set-soak": "Soak, set to",
    "set-defense": "Defense, set to",
    "capacity": "Encumbrance threshold",
    "characteristic": "A characteristic",
    "skill": "Ranks in a skill",
    "boost": "Dice: boosts",
    "setback": "Dice: setbacks",
    "remove-setback": "Dice: setbacks removed",
    "upgrade": "Dice: upgrades",
    "difficulty": "Dice: difficulty",
    "advantage": "Automatic advantage",
    "threat": "Automatic threat",
    "speed": "Vehicle: top speed",
    "handling": "Vehicle: handling",
    "armor": "Vehicle: armour",
    "hull": "Vehicle: hull trauma threshold",
    "system-strain": "Vehicle: system strain threshold",
    "fore": "Vehicle: fore defense",
    "port": "Vehicle: port defense",
    "starboard": "Vehicle: starboard defense",
    "aft": "Vehicle: aft defense",
    "zone": "Vehicle: defense in a chosen zone",
    "silhouette": "Vehicle: silhouette",
    "cargo": "Vehicle: cargo",
    "passengers": "Vehicle: passengers",
    "hyperdrive": "Vehicle: hyperdrive class",
    "talent": "Ranks of a talent",
    "text": "Something else, in words",
}
_SPELLINGS = tuple(Spelled(change, words) for change, words in NAMES.items())


def name_of(change: Change) -> str:
    return NAMES.get(change, change.replace("-", " ").capitalize())


class Effect(Frozen):
    """One change. Its `amount` is added, unless the change sets a number.

    With `words`, dice are a switch that has them as its condition.
    """

    change: Annotated[Change, *_SPELLINGS] = Field(title="Changes")
    amount: int = number("By", 1, 10_000, -10_000)
    quality: Annotated[str, Ref("quality")] = Field(default="", title="Quality")
    skill: Annotated[str, Ref("skill")] = Field(default="", title="Skill")
    attribute: Annotated[str, Ref("attribute")] = Field(default="", title="Characteristic")
    talent: Annotated[str, Ref("talent")] = Field(default="", title="Talent")
    words: str = Field(default="", max_length=300, title="Words (for dice: only when)")

    @property
    def subject(self) -> str:
        """The key of the quality, skill, characteristic or talent that it changes, if any."""
        if self.change in _SUBJECTS:
            return str(getattr(self, _SUBJECTS[self.change]))
        return ""

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        name = name_of(self.change)
        if self.change in _SUBJECTS and self.change not in DICE_CHANGES and not self.subject:
            title = type(self).model_fields[_SUBJECTS[self.change]].title or ""
            raise ValueError(f"choose the {title.lower()} for “{name}”")
        if self.change == "text" and not self.words:
            raise ValueError("say in words what the mod does")
        if self.words and self.change not in (*DICE_CHANGES, "text"):
            raise ValueError(
                f"“{name}” always counts, so it takes no words. "
                f"For one with a condition, choose “{NAMES['text']}”"
            )
        if self.amount < 0 and self.change in _NEVER_NEGATIVE:
            raise ValueError(f"“{name}” cannot be below 0")
        if abs(self.amount) > _MOST and self.change not in _ROOM:
            raise ValueError(f"“{name}” must be from -{_MOST} to {_MOST}")
        return self


class Option(Effect):
    """A mod that can be installed up to `times` times. Items remember it by its `id`."""

    times: int = number("Times", 1, 10, 1)
    key: str = Field(default="", pattern=r"^[^|\s]*$", max_length=90, title="Id")

    @property
    def id(self) -> str:
        """It comes from what is changed, so no new amount, wording or order alters it."""
        if self.key:
            return self.key
        if self.subject:
            return f"{self.change}:{self.subject}"[:90]
        return str(self.change)


def with_ids(options: Sequence[Option]) -> tuple[Option, ...]:
    """With a lasting `key` for each that is only words, or would share an id with another."""
    stated = {option.key for option in options}
    found: dict[str, Option] = {}
    for option in options:
        is_ambiguous = option.change == "text" or option.id in stated
        if option.id in found or (is_ambiguous and not option.key):
            stem = option.id[:80]
            if option.change == "text":
                stem = f"text:{slug(option.words)[:40]}"
            names = (stem, *(f"{stem}-{count}" for count in range(2, len(options) + 3)))
            option = option.but(key=next(n for n in names if n not in found and n not in stated))
        found[option.id] = option
    return tuple(found.values())


def require_possible(effects: Sequence[Effect], host: Host) -> None:
    """Refuse a change that would do nothing, such as a weapon's top speed."""
    for effect in effects:
        if effect.change not in _POSSIBLE[host]:
            name = name_of(effect.change)
            what = {"weapon": "a weapon", "armor": "armour", "vehicle": "a vehicle"}.get(host, host)
            raise ValueError(f"“{name}” does nothing for {what}")
