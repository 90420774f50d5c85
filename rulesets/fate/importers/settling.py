"""The meanings of a Fate sheet's text, given to the character."""

import re

from rulesets.core.forum import quoted
from rulesets.core.importing import Reading, markup
from rulesets.core.importing.applying import Meanings
from rulesets.core.importing.labelled_lines import compare_totals, report_missing_balances
from rulesets.core.importing.names import index, misspelt, squashed
from rulesets.core.importing.reading import brief
from rulesets.core.traits import split
from rulesets.fate.importers.character import rate, set_fate_points, take_stunt
from rulesets.fate.importers.meanings import (
    Aspect,
    ExtraName,
    FatePoints,
    HeldExtra,
    Majors,
    Rated,
    Sensitivity,
    WrittenStunt,
)
from rulesets.fate.models import Extra, ExtraSkill, Skill
from rulesets.fate.rules import ladder, traits, values

_BONUS = re.compile(r"\+2 to (.+)", re.IGNORECASE)
_NAME = re.compile(r'(?:"[^"]{0,400}"|[^:])+')  # up to the first colon outside quotes


def apply(meanings: Meanings, reading: Reading) -> None:
    extras = _extras(meanings, reading)
    for aspect in meanings.each(Aspect):
        extra = extras.get(aspect.extra, traits.OWN)
        reading.hold(f"extra-aspect:{extra}" if extra else aspect.slot, 1, aspect.text)
        meanings.took(traits.ASPECT_NAMES[aspect.slot])
    for rated in meanings.each(Rated):
        _rate(reading, rated, extras.get(rated.extra, traits.OWN))
        meanings.took(f"Skill: {brief(rated.name)}, {ladder.rated(rated.rating)}")
    skills = _skill_keys(reading)
    for stunt in meanings.each(WrittenStunt):
        if name := _take_stunt(reading, stunt.written, skills):
            meanings.took(f"Stunt: {brief(name)}")
        else:
            meanings.leave()
    _in_play(meanings, reading)
    totals = {squashed(value.label): value.id for value in values.derived(reading.build())}
    compare_totals(meanings, reading, totals)
    report_missing_balances(reading)


def _extras(meanings: Meanings, reading: Reading) -> dict[str, str]:
    """Hold each extra, and return their keys by their written names."""
    keys = {}
    for held in meanings.each(HeldExtra):
        extra = reading.entry(Extra, held.extra)
        keys[held.extra] = extra.key
        reading.hold(extra.id)
        meanings.took(f"Extra: {extra.name}")
    for named in meanings.each(ExtraName):
        trait = f"extra:{keys.get(named.extra)}"
        if named.extra not in keys or trait in reading.notes:
            meanings.leave()
        else:
            reading.notes[trait] = reading.fitted(named.name)
            meanings.took("The extra's name")
    return keys


def _rate(reading: Reading, rated: Rated, extra: str) -> None:
    kind, key, _ = split(rated.entry)
    picked = reading.content.find(kind, key) if rated.entry else None
    if isinstance(picked, ExtraSkill):
        rate(reading, picked.name, rated.rating, picked.extra)
    else:
        rate(reading, rated.name, rated.rating, extra)


def _skill_keys(reading: Reading) -> dict[str, str]:
    """By squashed name, with the custom skills that have been read."""
    build = reading.build()
    skills = [*build.content.of(Skill).values(), *build.content.of(ExtraSkill).values()]
    return {squashed(traits.name(build, skill.id)): skill.key for skill in reversed(skills)}


def _take_stunt(reading: Reading, written: str, skills: dict[str, str]) -> str:
    """Take the stunt, and return its name. One with no name is not taken."""
    named = _NAME.match(written)
    end = named.end() if named else 0
    text = written[end + 1 :]
    name, aside = markup.bracketed(markup.masked(written[:end]))
    name, times = markup.counted_off(name)
    plain = markup.unmasked(name)
    if not plain:
        return ""
    bonus = _BONUS.fullmatch(aside)
    if bonus or (markup.is_quotation(name) and _borrows_a_name(reading, plain)):
        trait = reading.hold(traits.CUSTOM, 1, plain, text)
    else:
        trait = take_stunt(reading, plain, text, times, markup.unmasked(aside))
    if trait.startswith(traits.CUSTOM) and times > 1:
        reading.ask(f"{brief(plain)} is the player's own stunt, so it is held once, not {times}.")
    if bonus and (key := skills.get(squashed(markup.unmasked(bonus[1])))):
        reading.hold(f"stunt-bonus:{key}", 1, split(trait).detail)
    elif bonus:
        reading.keep(markup.unmasked(aside), plain)
    elif trait.startswith(traits.CUSTOM) and not text.strip():
        _report_a_near_name(reading, plain, is_quoted=markup.is_quotation(name))
    return plain


def _borrows_a_name(reading: Reading, name: str) -> bool:
    """Our own text quotes a custom stunt that is called like a stock one."""
    stock = reading.exact(name, "stunt")
    return stock is not None and quoted(stock.name) == stock.name


def _report_a_near_name(reading: Reading, name: str, *, is_quoted: bool) -> None:
    """A misspelt stock stunt would lose its effect in silence."""
    stock = index(reading.content, ("stunt",))
    near = misspelt(squashed(name), list(stock))
    if near and not is_quoted:
        said = f"“{brief(name)}” was taken for the player's own stunt, not {stock[near[0]].name}."
        reading.say("guessed", said)


def _in_play(meanings: Meanings, reading: Reading) -> None:
    for sensitivity in meanings.first(Sensitivity):
        reading.hold(traits.SENSITIVE, int(sensitivity.answer))
        meanings.took("Force-sensitive" if sensitivity.answer else "Not Force-sensitive")
    for majors in meanings.first(Majors):
        if majors.count < 0:
            meanings.leave()
        else:
            reading.hold(traits.EARLIER_MAJORS, majors.count)
            meanings.took(f"Major milestones: {majors.count}")
    for fate in meanings.first(FatePoints):
        set_fate_points(reading, fate.points)
        meanings.took(f"Fate points: {fate.points}")
