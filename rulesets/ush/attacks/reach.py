"""Attacks that reach past their target: a blast, Cleave's second mook, and a Twirl."""

from collections.abc import Sequence
from typing import NamedTuple

from rulesets.core.attacks import Attack, Bout, Participant
from rulesets.core.bystanders import bouts_with_others, bystanders, tick_fields
from rulesets.core.encounter import Foe
from rulesets.core.stat_lines import Field
from rulesets.ush.attacks import ends
from rulesets.ush.attacks.ends import Options
from rulesets.ush.encounter.weapon_kinds import weapon_kind
from rulesets.ush.play import force
from rulesets.ush.play.blows import Blow, Defender
from rulesets.ush.play.resolver import cleaves, settle

_NEAR = "near"
_SWEPT = "swept"
_IN_THE_BLAST = "Also in the blast"


class Share(NamedTuple):
    """What one participant, the bout's target, gets of an attack."""

    bout: Bout
    blow: Blow
    options: Options


def fields(bout: Bout) -> list[Field]:
    """Whom else the attack may reach. A group is asked how many."""
    if not bout.target.id:
        return []
    found = tick_fields(_SWEPT, "Also in reach", _in_reach(bout))
    if not _has_a_blast(bout):
        return found
    if ends.is_group(bout.target):
        found.append(_how_many(bout.target, f"More of {bout.target.name}"))
    for one in _near(bout):
        if ends.is_group(one):
            found.append(_how_many(one, f"How many of {one.name}"))
        else:
            found += tick_fields(_NEAR, _IN_THE_BLAST, [one])
    return found


def _how_many(group: Participant, label: str) -> Field:
    return Field(f"{_NEAR}-{group.key}", label, once=True, group=_IN_THE_BLAST)


def _has_a_blast(bout: Bout) -> bool:
    body = bout.attacker.body
    if isinstance(body, Foe):
        return any(weapon_kind(body.using(arm)).area for arm in body.arms)
    character = ends.sheet_of(bout, bout.attacker)
    return character is not None and bool(character.weapon.area_damage)


def _near(bout: Bout) -> list[Participant]:
    """Friend or foe, the one who fires it included."""
    return [*bystanders(bout), bout.attacker]


def _in_reach(bout: Bout) -> list[Participant]:
    """The other mooks, and for a Twirl the supermooks, on the target's side."""
    character = ends.sheet_of(bout, bout.attacker)
    body = bout.target.body
    if character is None or not isinstance(body, Foe):
        return []
    kinds: tuple[str, ...] = ()
    spreads = any(force.spread_of(character, mastery) for mastery in character.masteries)
    if spreads or character.bonuses.on("twirl"):
        kinds = ("mooks", "supermook")
    elif character.bonuses.on("cleave"):
        kinds = ("mooks",)
    if body.kind not in kinds:
        return []
    return [one for one in bystanders(bout) if isinstance(one.body, Foe) and one.body.kind in kinds]


def others(bout: Bout, blow: Blow, options: Options) -> list[Participant]:
    """Those who were ticked, as far as this blow can reach them."""
    if not bout.target.id:
        return []
    if blow.area_damage is not None:
        return [one for one in _near(bout) if options.get(f"{_NEAR}-{one.key}")]
    if blow.quality("twirl") or cleaves(blow):
        ticked = [one for one in _in_reach(bout) if options.get(f"{_SWEPT}-{one.key}")]
        hurts_anyone = blow.quality("twirl") and blow.damage is not None
        return [one for one in ticked if hurts_anyone or ends.is_group(one)]
    return []


def shares(bout: Bout, attack: Attack, blow: Blow, options: Options) -> list[Share]:
    """The target's comes first. Its cover shelters nobody else."""
    bouts = bouts_with_others(bout, attack) if attack.others else []
    whole = Share(bout, blow, options)
    if blow.area_damage is not None:
        return _of_a_blast(whole, bouts)
    if bouts and (twirl := blow.quality("twirl")):
        return _of_a_twirl(whole, bouts, twirl.amount)
    if bouts and cleaves(blow):
        return _of_a_cleave(whole, bouts)
    return [whole]


def _of_a_blast(whole: Share, bouts: Sequence[Bout]) -> list[Share]:
    def ticked(one: Bout) -> int:
        return whole.options.get(f"{_NEAR}-{one.target.key}", 0)

    found = [whole._replace(options={**whole.options, "caught": 1 + ticked(whole.bout)})]
    return found + [Share(one, whole.blow, {"nearby": 1, "caught": ticked(one)}) for one in bouts]


def _of_a_cleave(whole: Share, bouts: Sequence[Bout]) -> list[Share]:
    """What is left of the blow goes to the first of the others that it would drop."""
    first = whole.blow.without("cleave")
    spare = settle(first, ends.defender_of(whole.bout, first, whole.options)).spare
    second = first.fallen(spare, first.faces)
    for one in bouts:
        if settle(second, ends.defender_of(one, second, {})).down:
            return [whole._replace(blow=first), Share(one, second, {})]
    return [whole]


def _of_a_twirl(whole: Share, bouts: Sequence[Bout], most: int) -> list[Share]:
    blow = whole.blow
    struck = blow.successes - (0 if blow.star else 1)
    if struck < 2:
        return [whole]
    everyone = [whole, *(Share(one, blow, {}) for one in bouts)]
    defenders = [ends.defender_of(one.bout, blow, one.options) for one in everyone]
    dealt = dealt_round(struck, defenders, most)
    # The first success is lost once, and not again by each of them.
    starred = blow.but(star=True)
    found = [
        one._replace(blow=starred.fallen(successes, blow.faces))
        for one, successes in zip(everyone, dealt, strict=True)
    ]
    return [found[0], *(one for one in found[1:] if one.blow.successes)]


def dealt_round(successes: int, defenders: Sequence[Defender], most: int) -> list[int]:
    """One success to each in turn, among at most `most` individuals. Each mook takes only one."""
    dealt = [0] * len(defenders)
    struck = 0
    for _ in range(successes):
        for place, defender in enumerate(defenders):
            is_mook = defender.rank == "mook"
            is_new = is_mook or not dealt[place]
            has_room = dealt[place] < defender.standing if is_mook else defender.standing > 0
            if has_room and sum(dealt) < successes and not (is_new and struck >= most):
                dealt[place] += 1
                struck += is_new
    return dealt
