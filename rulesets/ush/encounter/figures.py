"""The three numbers on each row of the GM's table."""

from dataclasses import replace

from rulesets.core import Term, Value
from rulesets.core.encounter import Foe
from rulesets.ush.encounter import stat_lines
from rulesets.ush.encounter.foe_moves import attack_plan
from rulesets.ush.play import attack, defence
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import Aim, optional
from rulesets.ush.play.space import Flight
from rulesets.ush.rules.bonuses import summed


def of_sheet(character: InPlay) -> list[Value]:
    bonuses = attack.general(character)
    pool = attack.attack_pool(character, bonuses, Aim())
    return [
        replace(pool, label="Attack", notes=(f"With {character.weapon.name}.",)),
        defence.defence(character, character.bonuses),
        defence.armour(character, character.bonuses),
    ]


def of_ship(flight: Flight) -> list[Value]:
    return [
        replace(flight.dogfight(Aim()).pool, label="Pilot"),
        flight.rating("thrust"),
        replace(flight.rating("manoeuvrability"), label="Manoeuvre"),
    ]


def of_stat_line(foe: Foe) -> list[Value]:
    arm = foe.arms[0]
    pool = replace(attack_plan(foe.using(arm), arm.name, Aim()).pool, label="Attack")
    if foe.kind == "capital":
        hull = _plain("Hull", stat_lines.full_health(foe))
        return [pool, _plain("Shields", foe["armour"]), hull]
    if foe.kind in stat_lines.SHIPS:
        ratings = _plain("Thrust", foe["thrust"]), _plain("Manoeuvre", foe["manoeuvrability"])
        return [replace(pool, label="Pilot"), *ratings]
    terms = [Term("Armour rating", foe["rating"]), *optional("Other armour", foe["armour"])]
    return [pool, _plain("Defence", foe["defence"]), summed("foe:armour", "Armour", terms)]


def _plain(label: str, number: int) -> Value:
    return summed(f"foe:{label.lower()}", label, [Term("Its stat line", number)])
