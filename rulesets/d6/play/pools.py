"""A pool as it stands in play: a trait's dice, and every named thing that changes them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from rulesets.core import BadInput, Build, Term, Value
from rulesets.core.overruling import Breach
from rulesets.core.text import counted
from rulesets.core.traits import slug, split
from rulesets.d6.models import AdvancedSkill, SpeciesTrait
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.state import FULL_DODGE, REACTION_WORDS, ActivePower, wound_name
from rulesets.d6.rules import totals
from rulesets.d6.rules.codes import DIE, format_code, parse_code, show_code, signed_code

CP_LIMIT = 2
DEFENCE_CP_LIMIT = 5
DEFENCES = ("dodge", "brawling-parry", "melee-parry")
ATTACKS = (
    *("archaic-guns", "artillery", "blaster", "blaster-artillery", "bowcaster", "bows"),
    *("brawling", "firearms", "flamethrower", "grenade", "lightsaber", "melee-combat"),
    *("missile-weapons", "thrown-weapons", "vehicle-blasters"),
    *("starship-gunnery", "capital-ship-gunnery"),
)
COMBAT_SENSE_PIPS = 2  # under the Force attribute; the classic power has its own
DRILLED_LIMIT = 3 * DIE  # the best skill that Battle Meditation helps
SHIFTS = ("dimmed", "swayed")  # the kinds of power by which someone else moves an attribute
IN_A_TRANCE = Breach("Trance", "You are in a trance, and take no actions.")
_FORCE_KINDS = ("force-attribute", "force-skill", "power", "expanded-power")
_WOUND_DICE = {"healthy": 0, "wounded": 1}  # anything worse costs 2D


class Change(NamedTuple):
    """One named modifier. `flat` is added to the total and never carries into dice."""

    label: str
    pips: int
    note: str = ""
    counted: bool = True
    flat: int = 0

    @property
    def term(self) -> Term:
        amount = f"+{self.flat}" if self.flat else signed_code(self.pips)
        return Term(self.label, amount, self.note, self.counted)


@dataclass(frozen=True, slots=True)
class Pool:
    """`base` is the sheet's own code. `difficulty`, where set, is what this pool rolls against."""

    id: str
    label: str
    base: int
    base_terms: tuple[Term, ...] = ()
    changes: tuple[Change, ...] = ()
    reminders: tuple[str, ...] = ()
    cp_limit: int = CP_LIMIT
    doubled: bool = False
    difficulty: int | None = None

    @property
    def pips(self) -> int:
        return max(self.base + sum(c.pips for c in self.changes if c.counted), 0)

    @property
    def flat(self) -> int:
        return sum(change.flat for change in self.changes if change.counted)

    @property
    def code(self) -> str:
        if self.flat:
            return f"{show_code(self.pips)} +{self.flat}"
        return show_code(self.pips)

    @property
    def trend(self) -> str:
        """How the pool stands against the sheet's own code."""
        gap = self.pips + self.flat - self.base
        if gap > 0:
            return "raised"
        if gap < 0:
            return "lowered"
        return ""

    @property
    def terms(self) -> tuple[Term, ...]:
        return (*self.base_terms, *(change.term for change in self.changes))

    def counts(self, label: str) -> bool:
        return any(change.counted and change.label == label for change in self.changes)

    def plus(self, *changes: Change) -> "Pool":
        """With these changes, leaving out any that add nothing."""
        felt = [change for change in changes if change.pips or change.flat]
        if not felt:
            return self
        return replace(self, changes=(*self.changes, *felt))

    def including(self, label: str, pips: int) -> "Pool":
        """With dice that always belong to this pool, such as a ship's or a blade's."""
        if not pips:
            return self
        terms = (*self.base_terms, Term(label, signed_code(pips)))
        return replace(self, base=self.base + pips, base_terms=terms)

    def noting(self, *reminders: str) -> "Pool":
        if not reminders:
            return self
        return replace(self, reminders=(*self.reminders, *reminders))

    def named(self, id: str, label: str) -> "Pool":
        return replace(self, id=id, label=label)

    def as_value(self, *notes: str) -> Value:
        return Value(self.id, self.label, self.code, self.terms, (*notes, *self.reminders))


class _Subject(NamedTuple):
    """What is being rolled, as keys. Either may be empty."""

    attribute: str = ""
    skill: str = ""
    force: bool = False

    def is_under(self, trait: str) -> bool:
        return trait in (f"attribute:{self.attribute}", f"skill:{self.skill}")

    def is_touched_by(self, trait: SpeciesTrait) -> bool:
        return self.attribute in trait.attributes or self.skill in trait.skills


def _subject(build: Build, trait: str) -> _Subject:
    kind, key, _ = split(trait)
    if kind == "attribute":
        return _Subject(key)
    if kind == "advanced-skill":
        return _Subject(build.content.of(AdvancedSkill)[key].attribute)
    if kind in _FORCE_KINDS:
        return _Subject(force=True)
    return _Subject(split(totals.parent_of(build, trait)).key, skill=key)


def trait_pool(in_play: InPlay, trait: str) -> Pool:
    """An attribute, skill or power, rolled as an action."""
    if not totals.can_roll(in_play.build, trait):
        raise BadInput(f"{in_play.build.name or 'This character'} has no such pool to roll.")
    subject = _subject(in_play.build, trait)
    changes = [
        *_from_powers(in_play, trait, subject),
        *_from_species(in_play, subject),
        *_from_modifiers(in_play, trait, subject),
        *_from_armour(in_play, subject),
        *_from_injury(in_play),
        *from_effort(in_play),
    ]
    pool = _own_dice(in_play, trait, subject).plus(*changes)
    if subject.skill in DEFENCES:
        pool = replace(pool, cp_limit=DEFENCE_CP_LIMIT)
    if subject.skill == "astrogation" and (route := in_play.state.effect("astrogation")):
        pool = replace(pool, difficulty=route.amount)
    return pool.noting(*_reminders(in_play, subject))


def passive_pool(in_play: InPlay, trait: str) -> Pool:
    """A trait where it is no action, so that wounds, stuns and other actions leave it alone."""
    subject = _subject(in_play.build, trait)
    pool = _own_dice(in_play, trait, subject)
    pool = replace(pool, base_terms=(Term(pool.label, show_code(pool.base)),))
    changes = (*_after_a_trance(in_play, subject), *_from_species(in_play, subject))
    return pool.plus(*changes, *_inspired(in_play))


def strength_pool(in_play: InPlay) -> Pool:
    """For resisting damage, dealing it, and healing."""
    return passive_pool(in_play, "attribute:strength")


def best_for(in_play: InPlay, skill: str, *names: str) -> str:
    """The skill, or a better specialization of it whose text names one of these things."""
    fitting = (
        str(trait)
        for trait, _ in in_play.build.of_kind("specialization")
        if trait.key == skill and any(_words(trait.detail) <= _words(name) for name in names)
    )
    return max((f"skill:{skill}", *fitting), key=lambda trait: totals.pips_of(in_play.build, trait))


def _words(name: str) -> set[str]:
    """Spelt so that those of `Heavy pistols` are among those of `Heavy blaster pistol`."""
    return {word.removesuffix("s") for word in slug(name).split("-")}


def own_modifiers(in_play: InPlay, target: str) -> Iterator[Change]:
    return (Change(m.name, m.pips) for m in in_play.state.modifiers if m.target == target)


def combat_sense(in_play: InPlay) -> Iterator[Change]:
    effect = in_play.state.effect("combat-sense")
    if effect is None:
        return
    pips = effect.pips or COMBAT_SENSE_PIPS
    if effect.reach and not effect.has_room() and in_play.foe not in ("", *effect.foes):
        yield Change(effect.name, pips, "Not added: it is on other foes", counted=False)
    else:
        yield Change(effect.name, pips, "Against the foes that it is on")


def _own_dice(in_play: InPlay, trait: str, subject: _Subject) -> Pool:
    """What a Force Point doubles: the character's dice, and nothing that is lent to them."""
    build = in_play.build
    state = in_play.state
    total = totals.total_of(build, trait)
    pool = Pool(trait, totals.name_of(build, trait), total.pips, total.terms)
    for advanced in totals.advanced_skills_for(build, subject.skill):
        pool = pool.plus(Change(advanced.name, build.rank(advanced.id), "Advanced skill"))
    if state.force_point:
        pool = replace(pool, doubled=True).plus(Change("Force Point", pool.pips, "Doubled"))
        if state.second_force_point:
            pool = pool.plus(Change("Second Force Point", pool.pips // 2, "Your own dice again"))
    enhanced = state.effect("enhance")
    if enhanced and subject.is_under(enhanced.target) and split(trait).kind != "advanced-skill":
        pool = pool.plus(Change(enhanced.name, enhanced.pips, _lasting(enhanced)))
    for effect in state.effects:
        if effect.kind in SHIFTS and subject.is_under(effect.target):
            pool = pool.plus(Change(effect.name, effect.pips))
        elif effect.kind == "coordination" and f"skill:{subject.skill}" in effect.traits:
            pool = pool.plus(_coordination(effect, total.pips))
        elif effect.kind == "drilled" and f"skill:{subject.skill}" in effect.traits:
            is_low = totals.pips_of(build, f"skill:{subject.skill}") <= DRILLED_LIMIT
            note = "" if is_low else "Not added: the skill is over 3D"
            pool = pool.plus(Change(effect.name, DIE, note, counted=is_low))
    return pool


def _coordination(effect: ActivePower, held: int) -> Change:
    each = max(effect.amount, 1)
    return Change(effect.name, held // DIE // each * DIE, f"1D for each {each}D in the skill")


def _lasting(effect: ActivePower) -> str:
    if effect.rounds is None:
        return "Kept up"
    return f"{counted(effect.rounds, 'round')} left"


def _from_powers(in_play: InPlay, trait: str, subject: _Subject) -> Iterator[Change]:
    for effect in in_play.state.effects:
        if effect.kind == "concentration":
            if trait == effect.target or subject.is_under(effect.target):
                yield _concentration(in_play, effect)
        elif effect.kind == "lightsaber" and subject.skill == "lightsaber":
            bought = in_play.build.rank("power:lightsaber-control")
            yield Change(effect.name, bought, _lasting(effect))
        elif effect.kind == "lightsaber-combat" and subject.skill == "lightsaber":
            name = totals.name_of(in_play.build, in_play.force_skill("sense"))
            yield Change(effect.name, in_play.force_pips("sense"), f"Your {name}")
        elif effect.kind == "focus":
            yield _focus(in_play, effect)
        elif effect.kind == "jump" and subject.skill == "climbing-jumping":
            yield Change(effect.name, effect.pips, "Jumping only")
    yield from _after_a_trance(in_play, subject)
    if subject.skill in ATTACKS or subject.skill in DEFENCES:
        yield from combat_sense(in_play)


def _after_a_trance(in_play: InPlay, subject: _Subject) -> Iterator[Change]:
    if not subject.force:
        return
    for effect in in_play.state.effects_of("rage"):
        yield Change(effect.name, 0, "After the trance", flat=effect.amount)
    for effect in in_play.state.effects_of("afterglow"):
        bonus = max(effect.amount - in_play.dark_side_points, 0)
        yield Change(effect.name, 0, f"{effect.amount}, less your Dark Side Points", flat=bonus)


def _concentration(in_play: InPlay, effect: ActivePower) -> Change:
    if effect.up and in_play.state.actions + len(in_play.state.reactions) > 1:
        note = "Not added: it allows one action a round"
        return Change(effect.name, effect.pips, note, counted=False)
    return Change(effect.name, effect.pips, _lasting(effect))


def _focus(in_play: InPlay, effect: ActivePower) -> Change:
    """Classic Concentration. Its own action is its burden, so it is not among the `actions`."""
    if in_play.state.actions + len(in_play.state.reactions) > 1:
        note = "Not added: it allows one other action"
        return Change(effect.name, effect.pips, note, counted=False)
    return Change(effect.name, effect.pips, "The round’s only other action")


def _from_species(in_play: InPlay, subject: _Subject) -> Iterator[Change]:
    for trait in in_play.species_traits:
        if trait.id in in_play.state.situations and subject.is_touched_by(trait):
            yield Change(trait.name, trait.pips)


def _inspired(in_play: InPlay) -> Iterator[Change]:
    if effect := in_play.state.effect("inspired"):
        yield Change(effect.name, DIE)
    elif "inspired" in in_play.state.situations:
        yield Change("Inspired", DIE, "An ally's Battle Meditation")


def _from_modifiers(in_play: InPlay, trait: str, subject: _Subject) -> Iterator[Change]:
    yield from _inspired(in_play)
    if subject.skill and subject.skill not in ATTACKS:  # an attack knows its own target
        for effect in in_play.state.effects_of("leverage"):
            if effect.key in in_play.state.situations:
                yield Change(effect.name, effect.pips)
    for modifier in in_play.state.modifiers:
        if modifier.target in ("", trait) or subject.is_under(modifier.target):
            yield Change(modifier.name, modifier.pips)


def _from_armour(in_play: InPlay, subject: _Subject) -> Iterator[Change]:
    for piece in in_play.armour:
        if subject.attribute in piece.hampers:
            yield Change(piece.name, -parse_code(piece.penalty))


def _from_injury(in_play: InPlay) -> Iterator[Change]:
    state = in_play.state
    wound_dice = _WOUND_DICE.get(state.wound, 2)
    stuns = len(state.stuns)
    yield Change(wound_name(state.wound), -wound_dice * DIE)
    yield Change("Stunned" if stuns == 1 else f"Stunned {stuns} times", -stuns * DIE)
    if in_play.feels_no_pain:
        yield Change("Control Pain", (wound_dice + stuns) * DIE, "Sets aside wounds and stuns")


def from_effort(in_play: InPlay) -> Iterator[Change]:
    """The action penalty: for extra actions, reactions, and powers that are held."""
    actions = in_play.state.actions
    yield Change(f"{actions} actions this round", -(actions - 1) * DIE)
    for key in in_play.state.reactions:
        yield Change(f"Reaction: {REACTION_WORDS[key].name.lower()}", -DIE, "One more action")
    fresh = [effect for effect in in_play.state.effects if effect.fresh and effect.burden]
    at_once = in_play.state.force_actions
    for effect in in_play.state.effects:
        # In the round that a power goes up, the actions declared already count it once.
        burden = effect.burden - (actions > 1 and effect in fresh[:1])
        at_once -= burden if effect in fresh else 0
        yield Change(f"Holding {effect.name}", -burden * DIE)
    yield Change("Force actions at once", -max(at_once, 0) * DIE)


def general_changes(in_play: InPlay) -> list[Change]:
    """What changes every action, whatever is rolled."""
    anything = _Subject()
    found = (
        *_from_modifiers(in_play, "", anything),
        *_from_injury(in_play),
        *from_effort(in_play),
    )
    return [change for change in found if change.pips]


def cannot_act(in_play: InPlay) -> str:
    """Why the character should not be acting. The GM may rule otherwise, so nothing is refused."""
    state = in_play.state
    if state.wound == "dead":
        return "You are dead, and cannot act."
    if state.unconscious:
        return "You are unconscious, and cannot act."
    if state.wound in ("incapacitated", "mortally-wounded") and not in_play.feels_no_pain:
        return f"You are {wound_name(state.wound).lower()}, and act only if the GM allows it."
    if state.effect("trance") or state.effect("hibernating"):
        return IN_A_TRANCE.why
    return ""


def action_breaches(in_play: InPlay, *, waking: bool = False) -> list[Breach]:
    """The rules that forbid any further action just now. A roll to leave a trance is `waking`."""
    state = in_play.state
    found = []
    if FULL_DODGE in state.reactions:
        found.append(Breach("Full dodge", "It is the round’s only action."))
    if state.effect("hibernating") or (state.effect("trance") and not waking):
        found.append(IN_A_TRANCE)
    return found


def _reminders(in_play: InPlay, subject: _Subject) -> Iterator[str]:
    if reason := cannot_act(in_play):
        yield reason
    yield from (str(one) for one in action_breaches(in_play) if one != IN_A_TRANCE)
    for trait in in_play.species_traits:
        everywhere = not trait.attributes and not trait.skills and not trait.brawling_damage
        applies = subject.is_touched_by(trait) or (everywhere and subject.skill == "search")
        if applies and trait.id not in in_play.state.situations:
            yield f"{trait.name}: {trait.summary or signed_code(trait.pips)}"
    for effect in in_play.state.effects:
        if reminder := _EFFECT_REMINDERS.get((effect.kind, subject.skill)):
            yield reminder.format(amount=effect.amount)


_EFFECT_REMINDERS = {
    ("astrogation", "astrogation"): "Instinctive Astrogation set this difficulty at {amount}.",
    ("translation", "beast-riding"): "Translation: the beast has 2D less orneriness.",
    ("translation", "languages"): "Translation: you understand and are understood.",
    ("lightsaber", "lightsaber"): "Lightsaber Control: the blade can parry blaster bolts.",
    ("lightsaber-combat", "lightsaber"): "Lightsaber Combat: the blade can parry blaster bolts.",
    ("speed", "running"): "Speed burst: Move +{amount}.",
}


def typed_pool(code: str) -> Pool:
    pips = parse_code(code)
    return Pool(f"code:{format_code(pips)}", "Dice", pips, (Term("As typed", show_code(pips)),))
