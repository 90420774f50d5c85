"""Who can attack or be attacked in a fight, and with what chances."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulesets.core.attacks import Attack, AttackRules, Bout, Offer, Participant, id_of
from rulesets.core.build import Build
from rulesets.core.encounter import Fight, Foe, Side
from rulesets.core.errors import BadInput
from rulesets.core.play import Glance, Params
from rulesets.core.values import Value

TYPED_ATTACKER = Participant("", "Someone", "foes")
TYPED_TARGET = Participant("", "the target", "foes")


def attack_rules(fight: Fight) -> AttackRules:
    rules = fight.rules.ruleset.attacks
    if rules is None:
        raise BadInput("This game settles its attacks on the sheets.")
    return rules


def participants(fight: Fight) -> dict[str, Participant]:
    """By key: the party and its ships, and then the enemies and theirs, hidden ones included."""
    return {one.key: one for whole in _wholes(fight).values() for one in _with_parts(fight, whole)}


def _wholes(fight: Fight) -> dict[str, Participant]:
    """The sheets and stat lines, by id. Their parts are costly, so those are made when wanted."""
    found = [_sheet(fight, who, "party") for who in fight.party]
    for foe in fight.foes:
        if foe.kind:
            found.append(_stat_line(fight, foe))
            continue
        ships = [ship for ship, pilot in fight.pilots.items() if pilot == foe.id]
        found += [_sheet(fight, who, "foes", hidden=foe.hidden) for who in (foe.id, *ships)]
    return {one.id: one for one in found}


def _sheet(fight: Fight, who: str, side: Side, hidden: bool = False) -> Participant:
    build = fight.builds[who]
    secret = side == "foes" and not fight.encounter.numbers_shown
    return Participant(who, build.name, side, build, secret=secret, hidden=hidden)


def _with_parts(fight: Fight, whole: Participant) -> Iterator[Participant]:
    yield whole
    rules = fight.rules.ruleset.attacks
    if rules and isinstance(whole.body, Build):
        for part in rules.parts(whole.body):
            yield replace(whole, name=part.name, part=part.key)


def _within(fight: Fight, whole: Participant, key: str) -> Participant | None:
    return next((one for one in _with_parts(fight, whole) if one.key == key), None)


def _onstage(fight: Fight, key: str) -> Participant | None:
    """As `participants(fight).get(key)`."""
    whole = _wholes(fight).get(id_of(key))
    return _within(fight, whole, key) if whole else None


def _stat_line(fight: Fight, foe: Foe) -> Participant:
    secret = not fight.encounter.numbers_shown
    return Participant(foe.id, foe.name, "foes", foe, secret=secret, hidden=foe.hidden)


def glance_at(fight: Fight, one: Participant) -> Glance:
    if one.body is None:
        return Glance("")
    if one.part and not isinstance(one.body, Foe):
        parts = attack_rules(fight).parts(one.body)
        return next(part.glance for part in parts if part.key == one.part)
    return fight.glance(one.body)


def figures_of(fight: Fight, one: Participant) -> Sequence[Value]:
    if one.body is None:
        return ()
    if one.part and not isinstance(one.body, Foe):
        parts = attack_rules(fight).parts(one.body)
        return next(part.figures for part in parts if part.key == one.part)
    return fight.game.figures(fight, one.body, one.id)


def targets_of(fight: Fight, attacker: Participant) -> list[Participant]:
    """The other side's members who are in view, and neither down nor sitting out."""
    in_view = [
        whole
        for whole in _wholes(fight).values()
        if whole.side != attacker.side
        and not whole.hidden
        and whole.id not in fight.encounter.absent
    ]
    everyone = [one for whole in in_view for one in _with_parts(fight, whole)]
    return [one for one in everyone if glance_at(fight, one).tone != "down"]


def find(fight: Fight, key: str) -> Participant:
    """The participant with this key. Only a GM finds a hidden one."""
    one = _onstage(fight, key)
    if one is None:
        one = _offstage(fight, key, hidden=True)
    if one is None or (one.hidden and not fight.as_gm):
        raise BadInput("That one has left the fight. Choose again.")
    return one


def _offstage(fight: Fight, key: str, hidden: bool = False) -> Participant | None:
    """An NPC that is not in the encounter, or a part of one."""
    who = id_of(key)
    if who not in fight.builds or who in fight.party:
        return None
    return _within(fight, _sheet(fight, who, "foes", hidden), key)


def bout_between(fight: Fight, attacker: str, target: str) -> Bout:
    """An empty key stands for typed numbers."""
    return Bout(
        fight,
        find(fight, attacker) if attacker else TYPED_ATTACKER,
        find(fight, target) if target else TYPED_TARGET,
    )


def bout_of(fight: Fight, attack: Attack) -> Bout:
    """An attack's two ends as they stand now. A stat line that has left is as it last was."""
    as_last = {foe.id: _stat_line(fight, foe) for foe in attack.foes}

    def end(key: str, name: str, typed: Participant) -> Participant:
        if not key:
            return replace(typed, name=name)
        if one := _onstage(fight, key) or as_last.get(key) or _offstage(fight, key):
            return one
        raise BadInput(f"{name} has left the fight, so this attack can only be set aside.")

    return Bout(
        fight,
        end(attack.attacker, attack.attacker_name, TYPED_ATTACKER),
        end(attack.target, attack.target_name, TYPED_TARGET),
    )


def offers_in(bout: Bout, params: Params) -> Sequence[Offer]:
    """The attacker's offers. A player gets no odds against a target whose numbers are secret."""
    offers = attack_rules(bout.fight).offers(bout, params)
    if bout.target.secret and not bout.fight.as_gm:
        return [replace(offer, chance=None) for offer in offers]
    return offers


def best_attack(bout: Bout) -> tuple[Offer, float] | None:
    """The offer that is likeliest to hurt the target, and that chance."""
    rules = attack_rules(bout.fight)
    offers = rules.offers(bout, Params())
    usable = [offer for offer in offers if offer.is_attack and not (offer.refusal or offer.unusual)]
    usable = [offer for offer in usable if bout.aboard in (None, offer.aboard)]
    # A rule that bars them all, as one attack a turn does, says nothing of how they match up.
    fewest = min((len(offer.breaches) for offer in usable), default=0)
    usable = [offer for offer in usable if len(offer.breaches) == fewest]
    chances = [(offer, rules.chance_to_hurt(bout, offer)) for offer in usable]
    return max(chances, key=lambda pair: pair[1], default=None)
