"""Defence, armour and parry, and what is left of a hit after them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rulesets.core import Term, Value
from rulesets.core.text import counted
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import optional
from rulesets.ush.rules import traits
from rulesets.ush.rules.bonuses import Bonus, Bonuses, summed

THREATS = {
    "gun": "Gunfire",
    "armed": "A hand weapon",
    "barehanded": "Bare hands",
    "missile": "A slow missile",
    "force": "The Force",
}
_NEED_THE_ATTACKERS_DICE = ("armour-on-one", "armour-per-low", "ignore-fives", "reflect", "riposte")


def threatened(character: InPlay) -> Bonuses:
    """The bonuses that hold against the attacker that the switches describe."""
    state = character.state
    tags = ["defence", state.threat]
    if state.melee or state.threat in ("armed", "barehanded"):
        tags.append("melee")
    if state.nominated:
        tags.append("nominated")
    return character.bonuses.under(*tags)


def defence(character: InPlay, bonuses: Bonuses) -> Value:
    terms = [character.term(traits.DEFENCE), *bonuses.terms("defence")]
    if deflect := bonuses.best("deflect"):
        terms.append(replace(character.term(traits.FORCE_DEFENCE), note=deflect.source))
    notes = [f"{b.source} gives attackers {b.amount} dice." for b in bonuses.on("exposed")]
    return summed("derived:defence", "Defence", terms, "Comes off an attacker's pool.", *notes)


def armour(character: InPlay, bonuses: Bonuses) -> Value:
    terms = [Term("Armour rating", character.state.armour_rating), *bonuses.terms("armour")]
    return summed("derived:armour", "Armour", terms, "Comes off damage, but leaves at least 1.")


def parry(character: InPlay, bonuses: Bonuses, cover: int = 0) -> Value:
    terms = [*bonuses.terms("parry"), *optional("Cover", cover)] or [Term("None in use", 0)]
    return summed("derived:parry", "Parry", terms, "Comes off an attacker's successes.")


def guards(character: InPlay) -> list[Value]:
    """Defence, armour and parry as they stand against the present threat."""
    bonuses = threatened(character)
    return [
        defence(character, bonuses),
        armour(character, bonuses),
        parry(character, bonuses, character.state.cover),
    ]


def defence_reminders(character: InPlay) -> list[str]:
    """What to remember when taking a hit."""
    bonuses = threatened(character)
    found = character.reminders(bonuses.tags, character.working)
    found += [f"{b.source}: the attacker gains {b.amount} dice." for b in bonuses.on("exposed")]
    sources = []
    for area in _NEED_THE_ATTACKERS_DICE:
        sources += [bonus.source for bonus in bonuses.on(area)]
    for source in dict.fromkeys(sources):
        found.append(f"{source} depends on the attacker's dice: type them in.")
    return found


@dataclass(frozen=True, kw_only=True)
class Hit:
    """An attack on the character. `faces` are the attacker's dice, if the player knows them."""

    successes: int
    damage: int
    faces: Sequence[int] = ()
    unstoppable: bool = False
    ignores_rating: bool = False
    hits_on: int = 5


def suffer(character: InPlay, hit: Hit) -> tuple[int, list[str]]:
    """The damage that gets through, and the sentences that explain it."""
    bonuses = threatened(character)
    net, lines = _parried(character, bonuses, hit)
    answers = list(_answers(character, bonuses, hit, missed=net <= 0))
    if net <= 0:
        return 0, [*lines, "It misses.", *answers]
    total = net + hit.damage
    lines.append(f"{counted(net, 'success', 'successes')} + {hit.damage} for the weapon.")
    if hit.unstoppable:
        return total, [*lines, "It is Unstoppable.", *answers]
    if immune := bonuses.best("immune"):
        return 0, [*lines, f"{immune.source} ignores it all.", *answers]
    if pool := _armour_against(character, bonuses, hit):
        lines.append(f"Armour {pool} stops {min(pool, total - 1)}.")
        total = max(total - pool, 1)
    for soak in bonuses.on("soak"):
        lines.append(f"{soak.source} avoids {min(soak.amount, total)}.")
        total = max(total - soak.amount, 0)
    return total, [*lines, *answers]


def _parried(character: InPlay, bonuses: Bonuses, hit: Hit) -> tuple[int, list[str]]:
    """The successes that get through, and the sentences that say what stopped the rest."""
    if hit.unstoppable:
        return hit.successes, []
    if miss := bonuses.best("miss"):
        return 0, [f"{miss.source} turns it aside."]
    net = hit.successes
    lines = []
    fives = hit.faces.count(5)
    if fives and hit.hits_on <= 5 and (guard := bonuses.best("ignore-fives")):
        net -= fives
        lines.append(f"{guard.source} ignores {counted(fives, 'five')}.")
    for what, amount in (("Parry", bonuses.total("parry")), ("Cover", character.state.cover)):
        if (stopped := min(amount, net)) > 0:
            net -= stopped
            lines.append(f"{what} stops {counted(stopped, 'success', 'successes')}.")
    if net > 0 and not character.state.dodged and (dodge := bonuses.best("miss-gun")):
        return 0, [f"{dodge.source} turns it aside."]
    return net, lines


def _armour_against(character: InPlay, bonuses: Bonuses, hit: Hit) -> int:
    """The armour worn, and what schticks add. Some add it for the attacker's low dice."""
    times_earned = {
        "armour-on-one": 1 if 1 in hit.faces else 0,
        "armour-per-low": sum(face < 3 for face in hit.faces),
    }
    earned = []
    for area, times in times_earned.items():
        for bonus in bonuses.on(area):
            amount = bonus.amount * times
            earned.append(Bonus(bonus.source, "armour", amount, schtick=bonus.schtick))
    worn = 0 if hit.ignores_rating else character.state.armour_rating
    return max(worn + bonuses.plus(earned).total("armour"), 0)


def _answers(character: InPlay, bonuses: Bonuses, hit: Hit, *, missed: bool) -> Iterator[str]:
    """What the character may do back to the attacker."""
    if hit.faces:
        if missed:
            yield from _reflection(bonuses, hit)
        yield from _riposte(bonuses, hit)
    if not hit.successes and character.weapon.type == "lightsabre":
        if character.state.threat == "barehanded":
            yield "Your lightsabre kills a mook who tried that, and deals anyone else 12."
        elif character.state.threat == "armed":
            yield "Your lightsabre cuts any weapon not safe from it: a mook dies, others take 6."


def _reflection(bonuses: Bonuses, hit: Hit) -> Iterator[str]:
    total = sum(hit.faces)
    reflect = bonuses.best("reflect")
    if reflect and total <= reflect.amount:
        yield (
            f"The dice total {total}, so {reflect.source} may send it back: a mook dies, "
            f"and anyone else takes {hit.damage}."
        )


def _riposte(bonuses: Bonuses, hit: Hit) -> Iterator[str]:
    riposte = bonuses.best("riposte")
    if riposte is None:
        return
    divisors = [5]
    more = ""
    if wide := bonuses.best("riposte-wide"):
        divisors = [4, 5, 6]
        more = f" with {wide.amount} more dice"
    total = sum(hit.faces)
    if any(total % divisor == 0 for divisor in divisors):
        yield f"The dice total {total}, so {riposte.source} gives you a bonus attack{more}."
