"""What the printed sheet holds: the character, then each extra in the same form."""

from collections.abc import Iterator
from typing import Any

from rulesets.core import Build
from rulesets.core.printing import Figure, Note, Parts, Printing, Track, balances, tagged
from rulesets.fate.models import Extra, Stunt
from rulesets.fate.play import tracks
from rulesets.fate.play.actions import aspects
from rulesets.fate.play.state import PlayState, state_of
from rulesets.fate.rules import ladder, traits, values
from rulesets.fate.rules.traits import ARMY, FORCE, OWN, STARSHIP

Row = dict[str, Any]
_OWN_ASPECTS = 5
_OUTLASTING = ("lasting", "campaign")


def sheet(build: Build) -> Parts:
    state = state_of(build)
    return {
        "figures": [
            Figure.of(values.refresh(build)),
            Figure("Fate points", aspects.fate_points(build, state), changes=True),
            Figure("Skill cap", ladder.signed(values.cap(build))),
            *balances(build),
        ],
        "own": _holder(build, state, tracks.SELF, OWN) | {"aspects": _own_aspects(build, state)},
        "extras": [_extra(build, state, extra) for extra in traits.extras_in_play(build)],
        "ladder": [
            Figure(ladder.word(rating), ladder.signed(rating))
            for rating in range(ladder.LOWEST, ladder.HIGHEST + 1)
        ],
    }


def _own_aspects(build: Build, state: PlayState) -> list[Note]:
    """A slot not yet filled is a note with no name."""
    found = []
    for slot in (traits.HIGH_CONCEPT, traits.TROUBLE):
        texts = traits.aspects(build, slot) or [""]
        found += [Note(text, tag=traits.ASPECT_NAMES[slot]) for text in texts]
    found += map(Note, traits.aspects(build, traits.OTHER))
    found += [Note("")] * (_OWN_ASPECTS - len(found))
    gained = (aspect for aspect in state.aspects if aspect.kind in _OUTLASTING)
    return found + [Note(aspect.text, tag=aspects.KINDS[aspect.kind]) for aspect in gained]


def _extra(build: Build, state: PlayState, extra: Extra) -> Row:
    name, held = traits.extra_name(build, extra), traits.has_extra(build, extra.key)
    facts = [
        name != extra.name and extra.name,
        not held and "Sensitive, but untrained",
        extra.key == FORCE and state.fallen and "Fallen to the Dark Side",
        extra.key == ARMY and f"{values.tokens(build).shown} tokens",
        extra.key == STARSHIP and state.ship.scale,
        extra.key == STARSHIP and not state.ship.lightspeed and "No lightspeed",
    ]
    texts = traits.aspects(build, f"extra-aspect:{extra.key}")
    return _holder(build, state, extra.id, extra.key) | {
        "name": name,
        "facts": tagged(facts),
        "aspects": [Note(text) for text in texts or [""] * held],
    }


def _holder(build: Build, state: PlayState, owner: str, group: str) -> Row:
    ratings = traits.ratings(build, group)
    top = values.cap(build) if group == OWN else 0
    rungs = {*range(1, min(top, ladder.HIGHEST) + 1), *ratings.values()}
    return {
        "rungs": [
            {
                "word": ladder.word(rung),
                "rating": ladder.signed(rung),
                "skills": sorted(
                    traits.short_name(build, t) for t in ratings if ratings[t] == rung
                ),
            }
            for rung in sorted(rungs, reverse=True)
        ],
        "unrated": [
            traits.short_name(build, trait)
            for trait in traits.skills_on_offer(build, group)
            if trait not in ratings
        ],
        "stress": [
            Track.numbered(track.label, track.length, track.ticked)
            for track in tracks.tracks(build, state).values()
            if track.owner == owner
        ],
        "consequences": [
            {
                "label": slot.label,
                "absorbs": slot.absorbs,
                "text": slot.held.text + " (recovering)" * slot.held.recovering
                if slot.held
                else "",
            }
            for slot in tracks.slots(build, state).values()
            if slot.owner == owner
        ],
        "stunts": list(_stunts(build, group)),
    }


def _stunts(build: Build, group: str) -> Iterator[Note]:
    for held, rank in build.of_kind("stunt"):
        trait, entry = str(held), build.content.of(Stunt).get(held.key)
        owner = traits.extra_of(build, trait)
        in_play = any(extra.key == owner for extra in traits.extras_in_play(build))
        if (owner if in_play else OWN) != group:
            continue
        bonuses = [] if entry else traits.bonuses_of(build, held.detail)
        skills = filter(None, (traits.bonus_skill(build.rules, bonus) for bonus in bonuses))
        tag = tagged([rank > 1 and f"×{rank}", *(f"+2 {skill.name}" for skill in skills)])
        text = entry.summary if entry else build.notes.get(trait, "")
        yield Note(traits.name(build, trait), text, tag)


PRINTING = Printing(sheet=sheet, layout="rulesets/fate/sheet.typ")
