"""What the sheet's tabs show."""

from dataclasses import dataclass
from typing import Any

from rulesets.core import Build
from rulesets.core.lists import WHOLE, Listing, Window, keys_in
from rulesets.core.play import Scene, Tab
from rulesets.core.traits import split
from rulesets.fate.models import Extra, Stunt
from rulesets.fate.play import checks, tracks
from rulesets.fate.play.actions import aspects, extras, force, harm, network
from rulesets.fate.play.state import Casting, PlayState, state_of
from rulesets.fate.rules import dice, ladder, traits, values
from rulesets.fate.rules.dice import Odds
from rulesets.fate.rules.traits import ARMY, FORCE, OWN, SPIES, STARSHIP

MOST_TABS = 4
Context = dict[str, Any]
OPPOSITIONS = [(n, ladder.rated(n)) for n in range(ladder.LOWEST, ladder.HIGHEST + 5)]


@dataclass(frozen=True, slots=True)
class SkillLine:
    """`value` is the skill whose rating is rolled, which for Fight may be Lightsaber."""

    id: str
    name: str
    value: str
    rating: int
    odds: Odds | None

    @property
    def word(self) -> str:
        return ladder.word(self.rating)

    @property
    def shown(self) -> str:
        return ladder.signed(self.rating)


def _loose_extras(build: Build) -> list[Extra]:
    """Those with no tab of their own kind."""
    return [extra for extra in traits.extras(build) if extra.key not in (FORCE, ARMY)]


def tabs(build: Build) -> list[Tab]:
    """Anyone with room gets the battle board, since it is the whole table's."""
    found = [Tab("play", "Play", "shield"), Tab("skills", "Skills", "dices")]
    if traits.feels_the_force(build):
        found.append(Tab("force", "Force", "orbit"))
    loose, army = _loose_extras(build), traits.has_extra(build, ARMY)
    if loose and len(found) + army < MOST_TABS:
        label = loose[0].name if len(loose) == 1 and len(loose[0].name) <= 8 else "Extras"
        found.append(Tab("extras", label, "rocket" if loose[0].key == STARSHIP else "layers"))
    return [*found, Tab("battle", "Battle", "swords")][:MOST_TABS]


def common(scene: Scene) -> Context:
    """What every tab has: the state, fate points, and any hit that waits."""
    build, state = scene.build, state_of(scene.build)
    return {
        "sheet": state,
        "fate_points": aspects.fate_points(build, state),
        "refresh": values.refresh(build),
        "hit": _hit(build, state),
        "oppositions": OPPOSITIONS,
        "opposition": _opposition(state.roller.against, state.roller.opposed),
        "unspent": any(amount > 0 for amount in build.balances.values()),
    }


def _opposition(against: int, opposed: bool) -> str:
    return f"a roll at {ladder.signed(against)}" if opposed else ladder.rated(against)


def _hit(build: Build, state: PlayState) -> Context | None:
    if not (waiting := harm.open_hit(build, state)):
        return None
    hit, track = waiting
    return {
        "shifts": hit.shifts,
        "track": track,
        "boxes": [] if hit.boxed else track.free,
        "owner": tracks.SELF if track.id == tracks.DARK_SIDE else track.owner,
    }


def play(scene: Scene) -> Context:
    build, state = scene.build, state_of(scene.build)
    homeless = all(tab.key != "extras" for tab in tabs(build))
    return {
        "own": _owned(build, state, tracks.SELF, OWN),
        "cards": [
            card(build, state, extra, scene.window) for extra in _loose_extras(build) if homeless
        ],
        "aspect_kinds": aspects.KINDS.items(),
    }


def extras_tab(scene: Scene) -> Context:
    state = state_of(scene.build)
    return {
        "cards": [
            card(scene.build, state, extra, scene.window) for extra in _loose_extras(scene.build)
        ]
    }


def _owned(build: Build, state: PlayState, owner: str, group: str) -> Context:
    """The aspects, stress, consequences and stunts of the character or of one extra."""
    every = aspects.every_aspect(build, state)
    slots = [slot for slot in tracks.slots(build, state).values() if slot.owner == owner]
    return {
        "id": owner,
        "taken_out": owner in state.taken_out,
        "aspects": [a for a in every.values() if a.owner == owner and not a.consequence],
        "tracks": [t for t in tracks.tracks(build, state).values() if t.owner == owner],
        "slots": [(slot, every[slot.held.text] if slot.held else None) for slot in slots],
        "stunts": [
            _stunt(build, str(trait), rank)
            for trait, rank in build.of_kind("stunt")
            if traits.extra_of(build, str(trait)) == group
        ],
    }


def _stunt(build: Build, trait: str, rank: int) -> Context:
    entry = build.content.of(Stunt).get(split(trait).key)
    bonuses = [] if entry else traits.bonuses_of(build, split(trait).detail)
    skills = [skill for bonus in bonuses if (skill := traits.bonus_skill(build.rules, bonus))]
    return {
        "name": traits.name(build, trait) + (f" ×{rank}" if rank > 1 else ""),
        "text": entry.summary if entry else build.notes.get(trait, ""),
        "bonus": f"+2 {skills[0].name}" if skills else "",
    }


def _skill_lines(build: Build, state: PlayState, group: str, window: Window) -> Listing[SkillLine]:
    rollable, lines = checks.rollable(build, group), []
    chosen = checks.selected(build, state)
    pinned = build.named_keys | keys_in([chosen])
    listing = traits.skills_listed(build, group, window, "skills", pinned)
    for trait in sorted(listing.items, key=build.rank, reverse=True):
        name, value = traits.short_name(build, trait), trait
        if trait == checks.FIGHT and state.roller.sabers:
            name, value = "Fight, as Lightsaber", checks.LIGHTSABER
        rating = build.rank(value)
        odds = dice.odds(rating - state.roller.against, state.roller.opposed)
        odds = checks.prepared(build, state, trait).odds if trait == chosen else odds
        lines.append(SkillLine(trait, name, value, rating, odds if trait in rollable else None))
    return Listing(lines, listing.paging)


def card(build: Build, state: PlayState, extra: Extra, window: Window = WHOLE) -> Context:
    found = _owned(build, state, extra.id, extra.key) | {
        "extra": extra,
        "name": traits.extra_name(build, extra),
        "held": traits.has_extra(build, extra.key),
        "skills": _skill_lines(build, state, extra.key, window),
    }
    if extra.key == STARSHIP:
        found["journey"] = extras.journey(build, state.ship)
    if extra.key == ARMY:
        found["tokens"] = values.tokens(build)
    if extra.key == SPIES:
        found["backup"] = build.rank(network.BACKUP_BASE) > 0
        found["police_state"] = build.rank(network.POLICE_STATE) > 0
        found["purges"] = (network.PURGE, *network.AFTERMATHS)
        found["founding"] = [
            (t, traits.short_name(build, t), dice.odds(build.rank(t) - network.FOUNDING_DIFFICULTY))
            for t in network.FOUNDING_SKILLS
        ]
    return found


def skills(scene: Scene) -> Context:
    build, state = scene.build, state_of(scene.build)
    selected = checks.selected(build, state)
    check = checks.prepared(build, state, selected)
    groups = [("Skills", OWN)]
    groups += [(traits.extra_name(build, e), e.key) for e in traits.extras_in_play(build)]
    lists = [(title, _skill_lines(build, state, key, scene.window)) for title, key in groups]
    return {
        "paging": lists[0][1].paging,
        "selected": selected,
        "check": check,
        "word": ladder.word(check.rating),
        "bonuses": [
            (b, b.id in check.used) for b in checks.bonuses(build, state, check.skill).values()
        ],
        "modifiers": range(-4, 9),
        "fights": selected == checks.FIGHT,
        "groups": lists,
    }


def force_tab(scene: Scene) -> Context:
    build, state = scene.build, state_of(scene.build)
    effect = force.drafted(build, state)
    shown = card(build, state, build.content.of(Extra)[FORCE], scene.window)
    listed = {effect.skill, *(line.id for line in shown["skills"].items)}
    return {
        "card": shown,
        "effect": effect,
        "difficulty": force.difficulty(effect),
        "will": force.will_check(build, state, Casting(effect=effect)),
        "split": force.is_split(effect),
        "force_skills": [
            (t, traits.short_name(build, t), build.rank(t))
            for t in force.skills(build)
            if t in listed
        ],
        "parts": [
            (key, part, getattr(effect, key), range(part.most + 1))
            for key, part in force.PARTS.items()
            if key != "zones" or build.rank(force.UNLEASHED)
        ],
        "portions": range(1, 9) if build.rank(force.SORCERY) else (),
        "casting": casting(build, state),
    }


def casting(build: Build, state: PlayState) -> Context | None:
    """The effect under way, and what its next step would be."""
    if (now := state.casting) is None:
        return None
    step = force.next_step(now)
    found: Context = {
        "step": step,
        "name": now.effect.name or "Force effect",
        "difficulty": force.difficulty(now.effect).shown,
        "fallen": state.fallen,
    }
    if step == "will":
        ahead = force.banked(now)
        found |= {"progress": ahead.progress, "check": force.will_check(build, state, ahead)}
    elif step == "shape" and now.effect.skill in traits.skills_on_offer(build, FORCE):
        check = force.skill_check(build, state, now.effect)
        found |= {"check": check, "opposition": _opposition(check.against, check.opposed)}
        found["contested"] = force.is_contested(now.effect)
    elif step == "finish":
        found["results"] = force.results(now)
    return found
