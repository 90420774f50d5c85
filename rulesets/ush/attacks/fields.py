"""What belongs to one attack and is typed with it: its options, or the whole of a hit by hand."""

from collections.abc import Sequence
from dataclasses import replace

from rulesets.core import BadInput
from rulesets.core.attacks import Bout
from rulesets.core.encounter import Foe
from rulesets.core.play import MAX_DICE, Params
from rulesets.core.stat_lines import Field
from rulesets.ush.attacks import covering, reach
from rulesets.ush.attacks.arms import FLEEING
from rulesets.ush.attacks.ends import Options, flight_of, guard_of, is_ship, sheet_of
from rulesets.ush.encounter import foe_kinds, stat_lines
from rulesets.ush.encounter.state import state_of
from rulesets.ush.encounter.weapon_kinds import KINDS, WEAPON_KIND, weapon_kind
from rulesets.ush.play import force
from rulesets.ush.play.blows import FROM_A_MOOK, MOOK_TOUGHNESS, SWAYS, Blow
from rulesets.ush.play.space import Flight
from rulesets.ush.rules.bonuses import Bonus
from rulesets.ush.rules.dice import face_that_counts, parse_faces

# A list, because a phone's number pad has no minus sign.
_EXTRA = Field(
    "extra",
    "Other dice",
    options=tuple((n, f"{n:+}".replace("-", "−") if n else "None") for n in range(-10, 16)),
    once=True,
)
_COVER = Field("cover", "Target’s cover", high=30, once=True)
_MELEE = Field("melee", "At melee range", tick=True, once=True)
_FIRST = Field("acts_first", "Charge acts first, and adds no dice", tick=True, once=True)
_FLEEING = Field(FLEEING.key, "Bonus attack, as it flees my melee", tick=True, once=True)
EXCHANGE = Field("exchange", "An exchange of fire: more Thrust shoots first", tick=True, once=True)
_SPREAD = Field("spread", "Spread a Force attack, with half the pool", tick=True, once=True)
_CROWD = Field("crowd", "An Illusion is for its whole side", tick=True, once=True)
_TYPED_MIND = (
    Field("willpower", "Its Willpower", value=3, high=30),
    Field("has_force", "It has the Force, and that Defence is Force Defence", tick=True),
)
# A typed target's rank is a place in one of these, and in the lists of `ends.py`.
_ON_FOOT = ("Named", "Supermook", "Mook")
_IN_SPACE = ("Ace", "Superpilot", "Pilot", "Capital ship")
_EITHER = ("Named, or an Ace", "Supermook or superpilot", "Mook or Pilot", "Capital ship")
_TYPED_PERSON = (
    Field("defence", "Its Defence", high=30),
    Field("parry", "Its Parry", high=30),
    Field("rating", "Its armour rating", value=None, high=30),
    Field("armour", "Its other armour", value=None, high=30),
    Field("wounds", "Successes on that mook", high=MOOK_TOUGHNESS - 1, once=True),
)
_TYPED_SHIP = (
    Field("lost", "Armour that Pilot has lost", high=20, once=True),
    Field("shields", "A capital ship’s shields", value=None),
)
_SUCCESSES = Field("successes", "Successes", value=None, high=MAX_DICE)
_DAMAGE = Field("damage", "Weapon damage", value=None, high=999)
_UNSTOPPABLE = Field("unstoppable", "Unstoppable, or fleeing a melee", tick=True)
_FACES = Field("faces", "Or their dice, as 6521", value=None)
_NOMINATED = Field("nominated", "From the nominated enemy", tick=True)
_NEARBY = Field("nearby", "Only near a blast", tick=True)
_FROM_A_MOOK = Field("mook", "From a mook", tick=True)
_WILL = Field("will", "Their Willpower + Force Defence, if living", value=None)
_STAR = Field("star", "A * weapon", tick=True)
_PAYLOAD = Field("payload", "Payload", high=20)
_NO_FIGHTER = Field("other", "Not from a fighter", tick=True)
_SHIPS_GUNS = len(KINDS)  # one more kind of weapon, for a hit on someone who has a ship
_READ_DICE = ("armour-on-one", "armour-per-low", "ignore-fives", "reflect", "riposte")


def options(bout: Bout) -> list[Field]:
    attacker = bout.attacker
    character = sheet_of(bout, attacker)
    aboard = bout.aboard
    if is_ship(attacker) or is_ship(bout.target):
        aboard = True
    elif isinstance(attacker.body, Foe):
        aboard = False
    found = []
    if not bout.target.id:
        found += _typed_target(bout, aboard)
    if aboard:
        return [*found, _EXTRA, EXCHANGE] if bout.target.id else [*found, _EXTRA]
    found += [_COVER, _EXTRA, *_for_powers(bout)]
    if _shoots(bout):
        found.append(_MELEE)
    if character and character.may_have("attack-charging"):
        found.append(_FIRST)
    found += [_FLEEING, *reach.fields(bout)]
    return [*found, *covering.fields(bout, character)] if character else found


def _for_powers(bout: Bout) -> list[Field]:
    body = bout.attacker.body
    found = []
    effects: set[str] = set()
    if isinstance(body, Foe):
        effects = {key for arm in body.arms for key, _ in weapon_kind(body.using(arm)).effects}
    elif character := sheet_of(bout, bout.attacker):
        effects = {key for mastery in character.masteries for key in mastery.effects}
        if any(force.spread_of(character, mastery) for mastery in character.masteries):
            found.append(_SPREAD)
    if not bout.target.id and not effects.isdisjoint(SWAYS):
        found += _TYPED_MIND
    return [*found, _CROWD] if "illusion" in effects else found


def _shoots(bout: Bout) -> bool:
    body = bout.attacker.body
    if isinstance(body, Foe):
        return any(weapon_kind(body.using(arm)).ranged for arm in body.arms)
    character = sheet_of(bout, bout.attacker)
    return character is not None and character.weapon.ranged


def _typed_target(bout: Bout, aboard: bool | None) -> list[Field]:
    """With `aboard` None the weapon is yet to be chosen, so it may be a person or a ship."""
    ranks = {False: _ON_FOOT, True: _IN_SPACE, None: _EITHER}[aboard]
    found = [Field("rank", "Target", options=tuple(enumerate(ranks)))]
    if aboard is not True:
        found += _TYPED_PERSON
    if aboard is not False:
        names = ["Not known", *(ship.name for ship in foe_kinds.ships_of(bout.fight.rules))]
        found += [Field("enemy", "Its ship", options=tuple(enumerate(names))), *_TYPED_SHIP]
    return found


def read(fields: Sequence[Field], params: Params) -> dict[str, int]:
    given = [one for one in fields if one.value is not None or one.given(params)]
    return {one.name: one.read(params) for one in given}


def hit_fields(bout: Bout) -> list[Field]:
    target = bout.target
    if isinstance(target.body, Foe):
        return _for_stat_line(bout, target.body)
    flight = flight_of(bout, target)
    if target.part:
        return [_SUCCESSES, _NO_FIGHTER] if flight and flight.bonuses.on("jink") else [_SUCCESSES]
    found = [_SUCCESSES, _DAMAGE, _kind_of_weapon(bout, flight), replace(_COVER, label="Cover")]
    character = sheet_of(bout, target)
    bonuses = character.bonuses.every if character else ()
    if any(bonus.area in _READ_DICE for bonus in bonuses):
        found.append(_FACES)
    if any(bonus.when == "melee" for bonus in bonuses):
        found.append(_MELEE)
    if any(bonus.when == "nominated" for bonus in bonuses):
        found.append(_NOMINATED)
    if character and any("stare-down" in one.effects for one in character.masteries):
        found.append(_WILL)
    if character and character.state.shield:
        found.append(_FROM_A_MOOK)
    return [*found, _UNSTOPPABLE, _NEARBY]


def _kind_of_weapon(bout: Bout, flight: Flight | None) -> Field:
    """During a space battle, a hit on a pilot is on their ship unless the form says otherwise."""
    if flight is None or not state_of(bout.fight).hits:
        return WEAPON_KIND
    kinds = (*WEAPON_KIND.options, (_SHIPS_GUNS, "Ship’s guns"))
    return replace(WEAPON_KIND, options=kinds, value=_SHIPS_GUNS)


def _for_stat_line(bout: Bout, foe: Foe) -> list[Field]:
    if foe.kind == "capital":
        return [_SUCCESSES, _PAYLOAD]
    if foe.kind in stat_lines.SHIPS:
        return [_SUCCESSES]
    if foe.kind != "mooks":
        return [_SUCCESSES, _DAMAGE, WEAPON_KIND, _COVER, _UNSTOPPABLE]
    found = [_SUCCESSES, WEAPON_KIND, _COVER]
    if stat_lines.star_eases(bout.fight.rules):
        found.append(_STAR)
    return found


def typed_blow(bout: Bout, params: Params) -> tuple[str, Blow, Options]:
    """The weapon's name, the blow and the options of a hit by hand."""
    fields = hit_fields(bout)
    typed = read([one for one in fields if one is not _FACES], params)
    faces = parse_faces(params.text("faces", limit=3 * MAX_DICE))
    if len(faces) > MAX_DICE:
        raise BadInput(f"A pool holds at most {MAX_DICE} dice.")
    if "successes" not in typed and not faces:
        raise BadInput("Type the successes that were rolled.")
    place = typed.get(WEAPON_KIND.name, _SHIPS_GUNS)
    name = ""
    hits_on = 5
    if place == _SHIPS_GUNS:
        threat = "other" if typed.get("other") else "fighter"
        blow = Blow(threats=(threat,), damage=typed.get("payload", 0))
    else:
        kind = KINDS[place]
        name = kind.name
        blow = kind.blow(typed.get("damage", 0), melee=bool(typed.get("melee")))
        if typed.get(_FROM_A_MOOK.name):
            blow = blow.but(threats=(*blow.threats, FROM_A_MOOK))
        if guard_of(bout, blow, {}, {}).sixes_by:
            hits_on = 6
        elif kind.is_sabre:
            hits_on = 4
    if typed.get(_NEARBY.name) and blow.area_damage is None:
        raise BadInput("Only a rocket or an energy blast reaches those nearby. Say which it was.")
    successes = typed.get("successes", sum(face >= hits_on for face in faces))
    hits_on = face_that_counts(faces, successes, hits_on)
    if (
        successes
        and name
        and blow.damage is not None
        and _DAMAGE in fields
        and "damage" not in typed
    ):
        raise BadInput("Type the weapon’s damage.")
    qualities = blow.qualities
    if typed.get("unstoppable"):
        qualities += (Bonus("The attack", "unstoppable", 1),)
    changes = {"qualities": qualities, "star": bool(typed.get("star")), "hits_on": hits_on}
    return name, blow.fallen(successes, faces).model_copy(update=changes), typed
