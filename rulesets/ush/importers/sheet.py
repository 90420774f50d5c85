"""Sheets as they are posted in a forum game."""

import re

from rulesets.core import BadInput, Entry
from rulesets.core.forum import EQUIPMENT
from rulesets.core.importing import Reading, Source, markup
from rulesets.core.importing.gear import read_equipment
from rulesets.core.importing.names import guess, index, squashed, words
from rulesets.core.importing.reading import brief
from rulesets.core.text import listed
from rulesets.ush.forum import IN_HAND, LOADOUT
from rulesets.ush.importers import weapons
from rulesets.ush.models import Mastery, Merit, Power, Schtick, Ship, Skill, Template, Weapon
from rulesets.ush.rules import traits
from rulesets.ush.rules.advancement import XP

_RATED = re.compile(
    r"(?P<name>[^\d:=]{1,200}?)[ :=._–-]{1,40}(?P<rank>\d{1,3})"
    r"(?: ?\(?(?P<bonus>[+-] ?\d{1,2})(?P<why>[^()]{0,100})\)?)?(?: ?(?P<aside>\(.*\)))?\.?"
)
_MERIT = re.compile(r"(?:\d|one|two|three) merits? (?:to|in|on|for) ", re.IGNORECASE)
_BRACKETED_END = re.compile(r'(.*) ?[(\[]("[^"]*"|[^()\[\]]*)[)\]]')
_HEADINGS = {
    "ratings": "attributes attribute stats statistics physical mental social traits play",
    "force": "force",
    "skills": "skills skill",
    "merits": "merits merit",
    "schticks": "schticks schtick shticks",
    "powers": "powers",
    "prose": "background history description equipment notes appearance personality story gear",
}
_SECTION_BY_WORD = {word: section for section, known in _HEADINGS.items() for word in known.split()}
_MODEL_BY_SECTION: dict[str, type[Entry]] = {"merits": Merit, "schticks": Schtick, "powers": Power}
_FILLER = {
    "the",
    "and",
    "in",
    "other",
    "secondary",
    "blade",
    "gun",
    "combat",
    "pilot",
    "lightsaber",
}
_ALIASES = {
    "lightsaberpool": traits.LIGHTSABRE,
    "lightsaberskill": traits.LIGHTSABRE,
    "piloting": "skill:pilot",
    "jedicouncil": "merit:council-contact",
}
_FORCE_RATINGS = {
    "power": traits.FORCE_POWER,
    "attack": traits.FORCE_ATTACK,
    "defense": traits.FORCE_DEFENCE,
}
_SIDES = {"jedi": "side:jedi", "renegade": "side:renegade", "dark": "side:dark"}
_STATE_NUMBERS = {"damagetaken": "damage", "armorrating": "armour_rating"}
_STATE_LISTS = {squashed(label): field for field, label in LOADOUT.items()}
_TOTALS = {"health": "derived:health", "forcepool": "derived:force-pool"}
_SIX = {trait.partition(":")[2] for trait in traits.ATTRIBUTES}
_LONGEST_TITLE = 500  # characters
_LONGEST_NAME = 7  # words


def likeness(source: Source) -> int:
    """How many of the six attributes the text rates. One alone is no evidence."""
    named = set()
    for typed in source.lines:
        for item in markup.items(typed):
            if found := _RATED.fullmatch(item):
                named.add(squashed(found["name"]))
    count = len(named & _SIX)
    return count if count > 1 else 0


def read(source: Source, reading: Reading) -> None:
    _ForumSheetReader(reading).read(source.lines, own=source.game is not None)


def _heading(typed: str) -> str:
    """The section that a heading opens, or nothing if the text is not a heading."""
    section = ""
    for word in words(typed):
        if word in _FILLER:
            continue
        if word not in _SECTION_BY_WORD:
            return ""
        section = _SECTION_BY_WORD[word]
    return section


class _ForumSheetReader:
    """Reads a sheet line by line, remembering which section it is in."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.section = ""
        self.template = ""
        self.last_power: Power | None = None
        self.rated: set[str] = set()
        self.loadout: dict[str, list[str]] = {}
        self.spells_out_force_defence = False
        self.dark_names = False  # whether a power went by its Dark Side name

    def read(self, lines: list[str], *, own: bool) -> None:
        """`own` says that Holosheet wrote the sheet, so its first line is the title."""
        self.spells_out_force_defence = any("forcedefense" in squashed(t) for t in lines)
        if own or not (_heading(lines[0]) or self._is_rating(lines[0])):
            title = lines.pop(0)
            if not own:
                title = re.sub(r"(?i)^name: ", "", title)
            self._title(title)
        in_hand = ""
        for typed in map(markup.masked, lines):
            label, text = markup.labelled(typed)
            if own and label == EQUIPMENT:
                read_equipment(self.reading, markup.items(text), guessing=False)
            elif own and label == IN_HAND:
                in_hand = markup.unmasked(text)
            else:
                self._line(typed)
        weapons.keep_listed_in_hand(self.reading)
        if in_hand:
            weapons.take_in_hand(self.reading, in_hand)
        missing = [trait for trait in traits.ATTRIBUTES if trait not in self.rated]
        if missing:
            names = listed([trait.partition(":")[2].capitalize() for trait in missing])
            raise BadInput(f"This sheet has no number for {names}, so it may be cut off.")
        self._finish()

    def _is_rating(self, typed: str) -> bool:
        items = markup.items(typed)
        if not items:
            return False
        found = _RATED.fullmatch(items[0])
        return bool(found and self.reading.exact(found["name"], *traits.RATED_KINDS))

    def _title(self, typed: str) -> None:
        """The character's name, perhaps with the template in brackets."""
        if len(typed) < _LONGEST_TITLE and (found := _BRACKETED_END.fullmatch(typed)):
            self.reading.call(found[1])
            self.template = markup.unmasked(markup.masked(found[2]))
        else:
            self.reading.call(typed)

    def _line(self, typed: str) -> None:
        label, text = markup.labelled(typed)
        if heading := _heading(label):
            self.section = heading
            if heading == "prose":
                self.reading.keep(markup.unmasked(text), label.capitalize())
            elif text:
                self._items(text)
        elif self.section == "prose":
            self.reading.keep(markup.unmasked(typed))
        elif not (text and self._field(squashed(label), text)):
            self._items(typed)

    def _items(self, typed: str) -> None:
        listing = markup.items(typed)
        if any(_is_sentence(item) for item in listing):
            self.reading.keep(markup.unmasked(typed))
            return
        for item in listing:
            rated = _RATED.fullmatch(item)
            if rated and not _MERIT.match(item):
                self._rating(rated)
            else:
                self._held(item)

    def _field(self, label: str, text: str) -> bool:
        """Read a `label: text` line. False if the label is not one of the sheet's."""
        reading = self.reading
        plain = markup.unmasked(text)
        number = markup.first_number(text)
        if label == "side":
            self._side(plain)
        elif label == "template":
            self.template = plain
        elif label in ("xp", "experience"):
            reading.credit(XP, number)
        elif label in _TOTALS:
            reading.expect(_TOTALS[label], number)
        elif label in _STATE_NUMBERS:
            reading.play[_STATE_NUMBERS[label]] = number or 0
        elif label == "weapon":
            reading.play["weapon"] = reading.entry(Weapon, plain).key
        elif label == "ship":
            reading.hold(reading.entry(Ship, plain).id)
        elif label == "shipsname":
            reading.notes[traits.STARSHIP] = reading.fitted(plain)
        elif label in _STATE_LISTS:
            names = [markup.unmasked(item) for item in markup.items(text)]
            self.loadout[_STATE_LISTS[label]] = names
        else:
            return False
        return True

    def _side(self, text: str) -> None:
        said = words(text)
        for word, side in _SIDES.items():
            if word in said:
                self.reading.hold(side)
                return
        self.reading.keep(text, "Side")

    def _rating(self, found: re.Match[str]) -> None:
        reading = self.reading
        name = markup.unmasked(found["name"])
        rank = int(found["rank"])
        if self.section == "powers" and (power := reading.exact(name, "power")):
            reading.hold(power.id, rank)
            return
        trait = self._rated_trait(name)
        if trait is None:
            reading.keep(markup.unmasked(found[0]))
            return
        reading.hold(trait, rank)
        self.rated.add(trait)
        reading.expect(trait, rank + int((found["bonus"] or "0").replace(" ", "")))
        reading.keep(markup.unmasked(found["aside"] or found["why"] or ""), name)

    def _rated_trait(self, name: str) -> str | None:
        plain = squashed(name)
        in_force = self.section in ("force", "powers") and plain in _FORCE_RATINGS
        if in_force and not (plain == "defense" and self.spells_out_force_defence):
            return _FORCE_RATINGS[plain]
        kinds = ("skill", "attribute", "stat", "force-attribute")
        # Outside the skills, an unknown number is an age or a height.
        known = index(self.reading.content, kinds)
        if self.section == "skills" or plain in known or plain in _ALIASES or guess(name, known):
            entry = self.reading.find(name, *kinds, aliases=_ALIASES)
            return (entry or self.reading.brew(Skill, name)).id
        return None

    def _held(self, item: str) -> None:
        """Read a merit, a schtick or a power, with whatever stands in brackets after it."""
        if item.startswith(("(", "[")) and self.last_power:
            effects = markup.unmasked(item.strip("()[]."))
            if self._mastered(self.last_power, effects, enclosed=True):
                self.reading.traits[self.last_power.id] = traits.MASTERED
            return
        paid = _MERIT.match(item)
        price = paid[0] if paid else ""
        name, aside = _name_and_aside(item.removeprefix(price))
        section = "merits" if price else self.section
        entry = self._entry(name, section) if name else None
        self.last_power = None
        if isinstance(entry, Power):
            self._power(entry, name, aside, enclosed=_encloses(item))
        elif isinstance(entry, Merit) and entry.key == "contact" and "council" in words(aside):
            self._contact(entry, aside, price)
        elif isinstance(entry, Merit) and entry.prompt:
            self.reading.hold(entry.id, detail=aside)
        elif entry:
            self.reading.hold(entry.id, note=aside)
        else:
            self.reading.keep(markup.unmasked(item))

    def _power(self, power: Power, name: str, aside: str, *, enclosed: bool) -> None:
        self.last_power = power
        mastered = self._mastered(power, aside, enclosed=enclosed)
        self.reading.hold(power.id, traits.MASTERED if mastered else traits.LEARNED)
        if power.dark_name and squashed(name) == squashed(power.dark_name):
            self.dark_names = True

    def _mastered(self, power: Power, aside: str, *, enclosed: bool) -> bool:
        """Brackets after a power list its mastery effects, unless they say that it has none."""
        effects = [squashed(effect) for effect in markup.items(aside)]
        known = {"mastered", *index(self.reading.content, (Mastery.kind,))}
        if known.issuperset(effects):
            return bool(effects)
        self.reading.keep(aside, power.name)
        mastered = enclosed and not {"not", "unmastered", "learned", "learnt"} & set(words(aside))
        if mastered:
            self.reading.say("guessed", f"{power.name} has brackets after it, so it is mastered.")
        return mastered

    def _contact(self, merit: Merit, where: str, paid: str) -> None:
        """A contact on the Jedi Council costs two picks, and is a merit of its own here."""
        if paid.lower().startswith(("2", "two")):
            self.reading.hold("merit:council-contact")
            self.reading.say("renamed", f"“Contact ({brief(where)})” is Council Contact.")
        else:
            self.reading.hold(merit.id, detail=where)

    def _entry(self, name: str, section: str) -> Entry | None:
        """What a name stands for. Only under its own heading is it guessed at, or made homebrew."""
        reading = self.reading
        model = _MODEL_BY_SECTION.get(section)
        kinds = ["power", "schtick", "merit"]
        if model:
            kinds.insert(0, model.kind)
        if entry := reading.exact(name, *kinds):
            return entry
        if model is None or squashed(name) == "none":
            return None
        found = reading.find(name, model.kind, aliases=_ALIASES)
        return found or reading.brew(model, name)

    def _finish(self) -> None:
        reading = self.reading
        forceful = any(trait in reading.traits for trait in traits.FORCE_RATINGS)
        if self.template:
            self._template(forceful=forceful)
        if forceful and not any(side in reading.traits for side in _SIDES.values()):
            self._guess_side()
        for field, names in self.loadout.items():
            known = (reading.entry(Schtick, name) for name in names)
            reading.play[field] = [schtick.key for schtick in known]

    def _template(self, *, forceful: bool) -> None:
        """The brackets may name a side too, as in `Jedi Swordsman`."""
        reading = self.reading
        name = self.template
        if not reading.exact(name, Template.kind):
            side = re.search(r"\b(jedi|renegade|dark[ -]?side(r)?|dark)\b", name, re.IGNORECASE)
            if side and (rest := name.replace(side[0], "").strip(" ,-/")):
                self._side(re.sub("(?i)sider?", "", side[0]))
                name = rest
        reading.hold(reading.entry(Template, name, force=forceful).id)

    def _guess_side(self) -> None:
        reading = self.reading
        if self.dark_names:
            side = "side:dark"
        elif traits.JEDI_KNIGHT in reading.traits:
            side = "side:jedi"
        else:
            return
        reading.hold(side)
        name = traits.label(reading.rules, side)
        reading.say("guessed", f"No side is given; the merits and powers suggest {name}.")


def _is_sentence(item: str) -> bool:
    name = re.split(r"[:(\[]", item)[0]
    return len(name.split()) > _LONGEST_NAME


def _name_and_aside(item: str) -> tuple[str, str]:
    """Split `Contact (Jabba)` or `Contact: Jabba`."""
    name, aside = markup.bracketed(item)
    if not aside:
        name, aside = markup.labelled(name)
    return markup.unmasked(name.rstrip(".")), markup.unmasked(aside)


def _encloses(item: str) -> bool:
    return item.rstrip(".").endswith((")", "]"))
