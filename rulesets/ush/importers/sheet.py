"""Sheets as they are posted in a forum game."""

import re

from rulesets.core import BadInput, Entry
from rulesets.core.importing import Reading, Source, markup
from rulesets.core.importing.names import guess, index, squashed, words
from rulesets.core.importing.reading import brief
from rulesets.core.text import listed
from rulesets.ush.forum import LOADOUT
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
_TOTALS = {"health": "derived:health", "forcepool": "derived:force-pool"}
_SIX = {trait.partition(":")[2] for trait in traits.ATTRIBUTES}


def likeness(source: Source) -> int:
    rated = (_RATED.fullmatch(item) for typed in source.lines for item in markup.items(typed))
    named = {squashed(found["name"]) for found in rated if found} & _SIX
    return len(named) if len(named) > 1 else 0


def read(source: Source, reading: Reading) -> None:
    _ForumSheetReader(reading).read(source.lines, own=source.game is not None)


def _heading(typed: str) -> str:
    said = [word for word in words(typed) if word not in _FILLER]
    kinds = [kind for word in said for kind, known in _HEADINGS.items() if word in known.split()]
    return kinds[-1] if said and len(kinds) == len(said) else ""


class _ForumSheetReader:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.section = self.template = ""
        self.last_power: Power | None = None
        self.rated: set[str] = set()
        self.loadout: dict[str, list[str]] = {}
        self.spells_out_force_defence = self.dark_names = False

    def read(self, lines: list[str], *, own: bool) -> None:
        self.spells_out_force_defence = any("forcedefense" in squashed(t) for t in lines)
        if own or not (_heading(lines[0]) or self._is_rating(lines[0])):
            title = lines.pop(0)
            self._title(title if own else re.sub(r"(?i)^name: ", "", title))
        for typed in lines:
            self._line(markup.masked(typed))
        missing = [trait for trait in traits.ATTRIBUTES if trait not in self.rated]
        if missing:
            names = listed([trait.partition(":")[2].capitalize() for trait in missing])
            raise BadInput(f"This sheet has no number for {names}, so it may be cut off.")
        self._finish()

    def _is_rating(self, typed: str) -> bool:
        found = _RATED.fullmatch(markup.items(typed)[0] if markup.items(typed) else "")
        return bool(found and self.reading.exact(found["name"], *traits.RATED_KINDS))

    def _title(self, typed: str) -> None:
        found = _BRACKETED_END.fullmatch(typed) if len(typed) < 500 else None
        self.reading.call(found[1] if found else typed)
        self.template = markup.unmasked(markup.masked(found[2])) if found else ""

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
        if any(len(re.split(r"[:(\[]", item)[0].split()) > 7 for item in listing):
            self.reading.keep(markup.unmasked(typed))
            return
        for item in listing:
            rated = _RATED.fullmatch(item)
            if rated and not _MERIT.match(item):
                self._rating(rated)
            else:
                self._held(item)

    def _field(self, label: str, text: str) -> bool:
        reading, plain, number = self.reading, markup.unmasked(text), markup.first_number(text)
        lists = {squashed(name): field for field, name in LOADOUT.items()}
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
        elif label in lists:
            self.loadout[lists[label]] = [markup.unmasked(item) for item in markup.items(text)]
        else:
            return False
        return True

    def _side(self, text: str) -> None:
        if side := next((trait for word, trait in _SIDES.items() if word in words(text)), None):
            self.reading.hold(side)
        else:
            self.reading.keep(text, "Side")

    def _rating(self, found: re.Match[str]) -> None:
        reading, name, rank = self.reading, markup.unmasked(found["name"]), int(found["rank"])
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
        reading, paid = self.reading, _MERIT.match(item)
        if item.startswith(("(", "[")) and self.last_power:
            if self._mastered(self.last_power, markup.unmasked(item.strip("()[].")), enclosed=True):
                reading.traits[self.last_power.id] = traits.MASTERED
            return
        name, aside = markup.bracketed(item[paid.end() :] if paid else item)
        if not aside:
            name, aside = markup.labelled(name)
        name, aside = markup.unmasked(name.rstrip(".")), markup.unmasked(aside)
        entry = self._entry(name, "merits" if paid else self.section) if name else None
        self.last_power = entry if isinstance(entry, Power) else None
        if isinstance(entry, Power):
            mastered = self._mastered(entry, aside, enclosed=_encloses(item))
            reading.hold(entry.id, traits.MASTERED if mastered else traits.LEARNED)
            if entry.dark_name and squashed(name) == squashed(entry.dark_name):
                self.dark_names = True
        elif isinstance(entry, Merit) and entry.key == "contact" and "council" in words(aside):
            self._contact(entry, aside, paid[0] if paid else "")
        elif isinstance(entry, Merit) and entry.prompt:
            reading.hold(entry.id, detail=aside)
        elif entry:
            reading.hold(entry.id, note=aside)
        else:
            reading.keep(markup.unmasked(item))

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
        models: dict[str, type[Entry]] = {"merits": Merit, "schticks": Schtick, "powers": Power}
        reading, model = self.reading, models.get(section)
        kinds = ([model.kind] if model else []) + ["power", "schtick", "merit"]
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
        reading, name = self.reading, self.template
        if not reading.exact(name, Template.kind):
            side = re.search(r"\b(jedi|renegade|dark[ -]?side(r)?|dark)\b", name, re.IGNORECASE)
            if side and (rest := name.replace(side[0], "").strip(" ,-/")):
                self._side(re.sub("(?i)sider?", "", side[0]))
                name = rest
        reading.hold(reading.entry(Template, name, force=forceful).id)

    def _guess_side(self) -> None:
        reading = self.reading
        side = "side:jedi" if traits.JEDI_KNIGHT in reading.traits else ""
        side = "side:dark" if self.dark_names else side
        if side:
            reading.hold(side)
            name = traits.label(reading.rules, side)
            reading.say("guessed", f"No side is given; the merits and powers suggest {name}.")


def _encloses(item: str) -> bool:
    return item.rstrip(".").endswith((")", "]"))
