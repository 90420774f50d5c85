"""The kinds of content in Ush's game.

What a schtick, power, merit or template does is a table of effect keys and amounts. The effects
are listed in `content/effects.toml`, so homebrew can do whatever stock content does.
"""

from typing import Annotated, Any, Literal

from pydantic import Field

from rulesets.core import Entry, Ref

Amount = Annotated[int, Field(ge=-100, le=100)]
Effects = Annotated[dict[str, Amount], Ref("effect")]
Era = Literal["prequel", "original"]
SchtickType = Literal["blade", "gun", "combat", "pilot"]
Occasion = Literal["never", "attack", "mook", "defence", "flight", "jump"]


def _left_to_the_gm() -> Any:
    about = "The part that Holosheet does not apply. A reminder shows this in place of the summary."
    return Field(default="", max_length=400, title="Left to the GM", description=about)


class EffectType(Entry):
    """A key that content may use in its table of effects.

    `changes` names what it adds to, if that is not its own key. `when` is the situation it needs.
    """

    kind = "effect"
    changes: str = ""
    when: str = ""


class Rating(Entry):
    cap: int = 5


class Attribute(Rating):
    kind = "attribute"


class Stat(Rating):
    kind = "stat"


class ForceAttribute(Rating):
    kind = "force-attribute"


class Side(Entry):
    kind = "side"
    light: bool


class Template(Entry):
    kind = "template"
    brewable = True
    force: bool = Field(default=False, title="Uses the Force")
    willpower: int = Field(default=3, ge=1, le=5, title="Willpower")
    defence: int = Field(default=1, ge=0, le=5, title="Defence")
    force_power: int = Field(default=0, ge=0, le=10, title="Force Power")
    force_attack: int = Field(default=0, ge=0, le=10, title="Force Attack")
    force_defence: int = Field(default=0, ge=0, le=10, title="Force Defence")
    lightsabre: int = Field(default=0, ge=0, le=15, title="Lightsabre pool")
    fortune: int = Field(default=0, ge=0, le=10, title="Fortune (without the Force)")
    attribute_points: int = Field(default=20, ge=6, le=30, title="Attribute points")
    skill_dots: int = Field(default=16, ge=0, le=75, title="Skill dots")
    power_picks: int = Field(default=0, ge=0, le=42, title="Power picks")
    blade_schticks: int = Field(default=0, ge=0, le=20, title="Blade schticks")
    other_schticks: int = Field(default=4, ge=0, le=40, title="Other schticks")
    renegade_only: bool = Field(default=False, title="Renegades only")
    scum: bool = Field(default=False, title="Scum & Villainy")
    master: bool = Field(default=False, title="A Master, so has no Famous Master")
    effects: Effects = Field(default_factory=dict, title="Special abilities")


class Example(Entry):
    """A finished character, under the key of its template."""

    kind = "example"
    traits: dict[str, int]
    ship_name: str = ""
    weapon: Annotated[str, Ref("weapon")]
    active: Annotated[tuple[str, ...], Ref("schtick")]


class Skill(Entry):
    kind = "skill"
    brewable = True
    attribute: Annotated[str, Ref("attribute")] = Field(
        default="intelligence", title="Usual attribute"
    )
    restricted: bool = Field(default=False, title="Cannot be rolled untrained")
    force_dot: bool = Field(default=False, title="Force templates have the first dot free")
    purpose: Literal["other", "social", "sneaking"] = Field(default="other", title="Counts as")


class Merit(Entry):
    kind = "merit"
    brewable = True
    picks: int = Field(default=1, ge=0, le=5, title="Picks it takes")
    gives: int = Field(default=0, ge=0, le=5, title="Picks it gives")
    prompt: str = Field(default="", max_length=60, title="Question to answer, if it repeats")
    dark_name: str = Field(default="", max_length=100, title="Name on the Dark Side")
    open_to: Literal["anyone", "jedi", "outlaws", "pupils"] = Field(
        default="anyone",
        title="Open to",
        description="Outlaws: Dark Side or Scum & Villainy. Pupils: Force users below Master.",
    )
    creation_only: bool = Field(default=False, title="Cannot be granted in play")
    effects: Effects = Field(default_factory=dict, title="Effects")
    left: str = _left_to_the_gm()


class Schtick(Entry):
    """`summary` is its standing effect in words, and `tap` what tapping it does."""

    kind = "schtick"
    brewable = True
    type: SchtickType = Field(default="combat", title="Type")
    guard: bool = Field(default=False, title="A Guard")
    needs: Literal["any", "pistol", "area", "barehanded", "armed"] = Field(
        default="any", title="Works with"
    )
    merit: Annotated[str, Ref("merit")] = Field(default="", title="Merit it needs")
    conflicts: Annotated[tuple[str, ...], Ref("schtick")] = Field(
        default=(), title="Conflicts with"
    )
    standing: Effects = Field(default_factory=dict, title="Effects while active")
    alternative: Effects = Field(default_factory=dict, title="Effects the player may take instead")
    remind: Occasion = Field(default="never", title="Show its summary as a reminder on")
    tap: str = Field(default="", max_length=400, title="What a tap does (empty: it has none)")
    tapped: Effects = Field(default_factory=dict, title="Effects when tapped")
    tap_replaces: bool = Field(default=False, title="A tap replaces the standing effects")
    tap_first: bool = Field(default=False, title="A tap must come before the roll")
    remind_tap: Occasion = Field(default="never", title="Show its tap as a reminder on")
    left: str = _left_to_the_gm()


class Power(Entry):
    kind = "power"
    brewable = True
    group: Literal["kinetic", "martial", "living", "cosmic"] = Field(
        default="living", title="Group"
    )
    side: Literal["either", "light", "dark"] = Field(default="either", title="Side")
    dark_name: str = Field(default="", max_length=100, title="Name on the Dark Side")
    brief: str = Field(default="", max_length=60, title="A few words for the tree")
    requires: Annotated[tuple[str, ...], Ref("power")] = Field(default=(), title="Requires")
    rolled: bool = Field(default=False, title="Calls for Force rolls")
    telekinetic: bool = Field(default=False, title="Precision helps it")
    effects: Effects = Field(default_factory=dict, title="Effects once learned")
    remind: Occasion = Field(default="never", title="Show its summary as a reminder on")
    left: str = _left_to_the_gm()


class Mastery(Entry):
    """One of the things that mastering a power lets its holder spend Force points on."""

    kind = "mastery"
    brewable = True
    power: Annotated[str, Ref("power")] = Field(min_length=1, title="Power")
    cost: int = Field(default=1, ge=0, le=10, title="Force points")
    variable: bool = Field(default=False, title="More points may be spent")
    free_on_mooks: bool = Field(default=False, title="Free against mooks")
    use: Literal[
        "effect", "force-roll", "force-attack", "force-defence", "premonition", "heal", "guide"
    ] = Field(default="effect", title="Using it is")
    lasts: Literal["turn", "attack", "check", "force", "hit"] = Field(
        default="turn", title="Its effects last for one"
    )
    effects: Effects = Field(default_factory=dict, title="Effects")
    resisted: bool = Field(default=False, title="Willpower defends against it")
    remind: Occasion = Field(default="never", title="While in use, show it as a reminder on")
    left: str = _left_to_the_gm()


class Weapon(Entry):
    kind = "weapon"
    brewable = True
    type: Literal["unarmed", "melee", "lightsabre", "pistol", "rifle", "heavy"] = Field(
        default="melee", title="Type"
    )
    damage: int = Field(default=2, ge=0, le=50, title="Damage")
    star: bool = Field(default=False, title="Has a * rating")
    accuracy: int = Field(default=0, ge=0, le=10, title="Accuracy dice")
    burst: bool = Field(default=False, title="Burst fire")
    area_damage: int = Field(default=0, ge=0, le=50, title="Second damage, for an area weapon")
    dodge_penalty: int = Field(default=0, ge=0, le=10, title="Dice lost by those who dodge it")
    slow: bool = Field(default=False, title="A slow missile, which Lifting can turn")
    ignores_armour: bool = Field(default=False, title="Ignores armour rating")
    sabre_safe: bool = Field(default=False, title="Safe against lightsabres")

    @property
    def ranged(self) -> bool:
        return self.type in ("pistol", "rifle", "heavy")


class Armour(Entry):
    """The game lists no armour, so each suit is an item with its own number."""

    kind = "armour"
    rating: int = Field(
        default=1,
        ge=0,
        le=30,
        title="Armour rating",
        description="It comes off damage, and off the Lightsabre pool.",
    )


class Ship(Entry):
    kind = "ship"
    brewable = True
    era: Era = Field(default="prequel", title="Era")
    thrust: int = Field(default=3, ge=0, le=20, title="Thrust")
    manoeuvrability: int = Field(default=3, ge=0, le=20, title="Manoeuvrability")
    payload: int = Field(default=0, ge=0, le=20, title="Payload")
    armour: int = Field(default=3, ge=1, le=20, title="Armour")
    ace_armour: int = Field(default=60, ge=1, le=999, title="Armour points for an Ace")


KINDS = (
    Template,
    Side,
    Attribute,
    Stat,
    ForceAttribute,
    Skill,
    Merit,
    Schtick,
    Power,
    Mastery,
    Weapon,
    Ship,
    EffectType,
    Example,
)
