"""What the printed sheet holds: the character, then each extra in the same form."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulesets.core import Build
from rulesets.core.play import Panel
from rulesets.core.printing import Figure, Note, Parts, Printing, Track, balances, gear, tagged
from rulesets.core.traits import TraitId
from rulesets.fate.models import Extra, Stunt
from rulesets.fate.play import fate_points, invokes, tracks
from rulesets.fate.play.state import PlayState, state_of
from rulesets.fate.rules import armour, creation, ladder, traits, values
from rulesets.fate.rules.traits import ARMY, FORCE, OWN, STARSHIP

_OUTLASTING = ("lasting", "campaign")  # the kinds of gained aspect that are worth printing


@dataclass(frozen=True, kw_only=True)
class PrintedRung(Panel):
    word: str
    rating: str
    skills: Sequence[str]


@dataclass(frozen=True, kw_only=True)
class PrintedConsequence(Panel):
    label: str
    absorbs: int
    text: str


@dataclass(frozen=True, kw_only=True)
class PrintedOwner(Panel):
    """The character, or one extra. An aspect that is not yet written is a note with no name."""

    rungs: Sequence[PrintedRung]
    unrated: Sequence[str]
    stress: Sequence[Track]
    consequences: Sequence[PrintedConsequence]
    stunts: Sequence[Note]
    aspects: Sequence[Note]


@dataclass(frozen=True, kw_only=True)
class PrintedExtra(PrintedOwner):
    name: str
    facts: str


def sheet(build: Build) -> Parts:
    state = state_of(build)
    aspects = _own_aspects(build, state)
    armor = armour.value(build)
    return {
        "figures": [
            Figure.of(values.refresh(build)),
            Figure("Fate points", fate_points.held(build, state), changes=True),
            Figure("Skill cap", ladder.signed(values.cap(build))),
            *([Figure.of(armor)] if armor else []),
            *balances(build),
        ],
        "own": _owner(build, state, owner=tracks.SELF, group=OWN, aspects=aspects),
        "extras": [_extra(build, state, extra) for extra in traits.extras_in_play(build)],
        "gear": gear(build),
        "ladder": [
            Figure(ladder.word(rating), ladder.signed(rating))
            for rating in range(ladder.LOWEST, ladder.HIGHEST + 1)
        ],
    }


def _own_aspects(build: Build, state: PlayState) -> list[Note]:
    found = []
    for slot in (traits.HIGH_CONCEPT, traits.TROUBLE):
        texts = traits.aspects(build, slot) or [""]
        found += [Note(text, tag=traits.ASPECT_NAMES[slot]) for text in texts]
    found += map(Note, traits.aspects(build, traits.OTHER))
    while len(found) < creation.ASPECTS:
        found.append(Note(""))
    for gained in state.aspects:
        if gained.kind in _OUTLASTING:
            found.append(Note(gained.text, tag=invokes.KINDS[gained.kind]))
    return found


def _extra(build: Build, state: PlayState, extra: Extra) -> PrintedExtra:
    aspects = [Note(text) for text in traits.aspects(build, f"extra-aspect:{extra.key}")]
    if not aspects and traits.has_extra(build, extra.key):
        aspects = [Note("")]
    return PrintedExtra(
        **vars(_owner(build, state, owner=extra.id, group=extra.key, aspects=aspects)),
        name=traits.extra_name(build, extra),
        facts=tagged(_facts(build, state, extra)),
    )


def _facts(build: Build, state: PlayState, extra: Extra) -> Iterator[str]:
    """What stands beside an extra's name."""
    if traits.extra_name(build, extra) != extra.name:
        yield extra.name
    if not traits.has_extra(build, extra.key):
        yield "Sensitive, but untrained"
    if extra.key == FORCE and state.fallen:
        yield "Fallen to the Dark Side"
    if extra.key == ARMY:
        yield f"{values.tokens(build).shown} tokens"
    if extra.key == STARSHIP:
        yield state.ship.scale
        if not state.ship.lightspeed:
            yield "No lightspeed"


def _owner(
    build: Build, state: PlayState, *, owner: str, group: str, aspects: Sequence[Note]
) -> PrintedOwner:
    ratings = traits.ratings(build, group)
    unrated = [trait for trait in traits.skills_on_offer(build, group) if trait not in ratings]
    stress = [track for track in tracks.tracks(build, state).values() if track.owner == owner]
    slots = [slot for slot in tracks.slots(build, state).values() if slot.owner == owner]
    return PrintedOwner(
        rungs=list(_rungs(build, group)),
        unrated=[traits.short_name(build, trait) for trait in unrated],
        stress=[Track.numbered(track.label, track.length, track.ticked) for track in stress],
        consequences=[_consequence(slot) for slot in slots],
        stunts=list(_stunts(build, group)),
        aspects=aspects,
    )


def _rungs(build: Build, group: str) -> Iterator[PrintedRung]:
    """The ratings in use, best first. The character's own list has every one up to the cap."""
    ratings = traits.ratings(build, group)
    rungs = set(ratings.values())
    if group == OWN:
        rungs.update(range(1, min(values.cap(build), ladder.HIGHEST) + 1))
    for rung in sorted(rungs, reverse=True):
        names = [traits.short_name(build, trait) for trait in ratings if ratings[trait] == rung]
        yield PrintedRung(word=ladder.word(rung), rating=ladder.signed(rung), skills=sorted(names))


def _consequence(slot: tracks.ConsequenceSlot) -> PrintedConsequence:
    text = ""
    if slot.held:
        text = slot.held.text
        if slot.held.recovering:
            text += " (recovering)"
    return PrintedConsequence(label=slot.label, absorbs=slot.absorbs, text=text)


def _stunts(build: Build, group: str) -> Iterator[Note]:
    """A group's stunts. One whose extra is missing is printed with the character's own."""
    groups = traits.groups_in_play(build)
    for trait, rank in build.of_kind("stunt"):
        home = traits.extra_of(build, str(trait))
        if home not in groups:
            home = OWN
        if home == group:
            yield _stunt(build, trait, rank)


def _stunt(build: Build, trait: TraitId, rank: int) -> Note:
    tags = []
    if rank > 1:
        tags.append(f"×{rank}")
    if entry := build.content.of(Stunt).get(trait.key):
        text = entry.summary
    else:
        text = build.notes.get(str(trait), "")
        tags += [f"+2 {skill.name}" for skill in traits.bonus_skills(build, trait.detail)]
    return Note(traits.name(build, str(trait)), text, tagged(tags))


PRINTING = Printing(sheet=sheet, layout="rulesets/fate/sheet.typ")
