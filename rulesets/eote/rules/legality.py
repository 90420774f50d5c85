"""Rules that bind a character at all times."""

from collections.abc import Iterator

from rulesets.core import Build, Code, Problem
from rulesets.core.choices import removal
from rulesets.core.problems import Offer
from rulesets.core.review import label, only_one
from rulesets.core.text import listed
from rulesets.core.traits import split
from rulesets.eote.models import Attribute, Power, Skill, Specialization, SpeciesOption
from rulesets.eote.rules.prices import cell_price
from rulesets.eote.rules.stats import CharacterStats
from rulesets.eote.rules.traits import FREE_RANKS, PlacedCell, chosen, place_in
from rulesets.eote.rules.trees import Cell

MAX_RATING = 6
MAX_RANK = 5
ONE_EACH = {
    "species": "species",
    "career": "career",
    "first-specialization": "first specialization",
}
_LAST_RESORT = 1_000_000  # more than any way round a banned cell
_SINGLE = {*ONE_EACH, *FREE_RANKS, "species-option", "specialization", "trade", "motivation"}


def standing_problems(stats: CharacterStats) -> Iterator[Problem]:
    for kind, noun in ONE_EACH.items():
        yield from only_one(stats.build, kind, noun)
    yield from _misplaced(stats)
    yield from _out_of_range(stats)
    yield from _choices(stats)
    yield from _force(stats)
    for owner in {place.owner.id: place.owner for place in stats.places.values()}.values():
        yield from _tree(stats, owner)


def _misplaced(stats: CharacterStats) -> Iterator[Problem]:
    build = stats.build
    for trait in build.traits:
        if split(trait).kind in ("ship", "ship-weapon"):
            message = f"{label(build, trait)} belongs on a ship's own sheet."
            yield Problem(Code.NOT_ALLOWED, trait, message, fix=removal(trait))
    for option in stats.entries(SpeciesOption):
        if option.species != stats.species.key:
            message = f"{option.name} is only for a {label(build, 'species:' + option.species)}."
            yield Problem(Code.NOT_ALLOWED, option.id, message, fix=removal(option.id))
    sources = {trait: banned(build, place) for trait, place in stats.places.items()}
    if (first := stats.first) and first.id in build.rules.banned:
        sources[f"first-specialization:{first.key}"] = first.name
    for trait, name in sources.items():
        if name:
            message = f"{name} is not in use in this campaign. Ask the GM."
            yield Problem(Code.NOT_ALLOWED, trait, message, fix=removal(trait))
    if first and build.rank(first.id):
        message = f"{first.name} is already your first specialization, so it cannot be bought."
        yield Problem(Code.NOT_ALLOWED, first.id, message, fix=removal(first.id))


def _out_of_range(stats: CharacterStats) -> Iterator[Problem]:
    build = stats.build
    for trait, rank in build.traits.items():
        kind, key, _ = split(trait)
        low, high = 0, 1 if kind in _SINGLE or trait in stats.places else rank
        if kind == "skill":
            low, high = stats.free_ranks(key), MAX_RANK
        elif kind == "attribute":
            low = stats.species_rating(key) if build.keys("species") else 1
        if not low <= rank <= high:
            limit, word = (low, "least") if rank < low else (high, "most")
            message = f"{label(build, trait)} can be at {word} {limit}; it is {rank}."
            fix = Offer(f"Make it {limit}", f"rank:{trait}", str(limit))
            yield Problem(Code.OUT_OF_RANGE, trait, message, fix=fix)
    for key, attribute in stats.content.of(Attribute).items():
        if (rating := stats.ratings[key]) > MAX_RATING:
            message = f"{attribute.name} can be at most {MAX_RATING}; this makes it {rating}."
            held = (h for h in stats.talents.values() if h.talent.choice == "attribute")
            raising = [t for h in held for t in h.traits if key in chosen(split(t).detail)]
            yield Problem(Code.OUT_OF_RANGE, [attribute.id, *raising][-1], message)


def _choices(stats: CharacterStats) -> Iterator[Problem]:
    wanted = {
        "attribute": (1, stats.content.of(Attribute).keys(), "the characteristic it raises"),
        "career-skills": (2, stats.content.of(Skill).keys(), "two different skills"),
    }
    for held in stats.talents.values():
        if held.talent.choice in wanted:
            count, known, what = wanted[held.talent.choice]
            for trait in held.traits:
                keys = chosen(split(trait).detail)
                if len(keys) != count or not known >= set(keys):
                    message = f"{held.talent.name} needs a choice: pick {what}."
                    yield Problem(Code.INCOMPLETE, trait, message)


def _force(stats: CharacterStats) -> Iterator[Problem]:
    way_out = "Take a specialization that gives one, such as Force Sensitive Exile."
    if stats.species.force_blind:
        for kind in ("career", "first-specialization", "specialization"):
            for key in stats.build.keys(kind):
                trait = f"{kind}:{key}"
                entry = stats.content.find(kind.removeprefix("first-"), key)
                if getattr(entry, "force_rating", 0):
                    name = label(stats.build, trait)
                    message = f"A {stats.species.name} cannot feel the Force, so not {name}."
                    yield Problem(Code.NOT_ALLOWED, trait, message, fix=removal(trait))
    # A rating that comes only from talents in cells cannot be what lets them be bought.
    given = any(
        held.talent.force_rating and not set(held.traits) <= stats.places.keys()
        for held in stats.talents.values()
    )
    rating = stats.force_rating if stats.force_source or given else 0
    for trait, place in stats.places.items():
        needed = force_needed(place)
        if rating < needed:
            message = f"{place.name} needs Force rating {needed}; you have {rating}. {way_out}"
            yield Problem(Code.PREREQUISITE, trait, message, fix=removal(trait))


def banned(build: Build, place: PlacedCell) -> str:
    """The name of a cell's talent or power, if the campaign has ruled it out."""
    entry = place.talent or place.owner
    return entry.name if entry.id in build.rules.banned else ""


def force_needed(place: PlacedCell) -> int:
    if isinstance(place.owner, Power):
        return place.owner.force_rating
    return int(bool(place.talent and place.talent.force))


def paths(stats: CharacterStats, owner: Specialization | Power) -> dict[str, list[PlacedCell]]:
    """The cheapest cells to buy to reach each cell of a tree."""
    content = stats.content

    def weight(cell: Cell) -> int:
        place = place_in(content, owner, cell)
        return _LAST_RESORT if banned(stats.build, place) else cell_price(stats, place)

    found = owner.tree.paths(stats.cells_in(owner), weight)
    return {key: [place_in(content, owner, cell) for cell in path] for key, path in found.items()}


def _tree(stats: CharacterStats, owner: Specialization | Power) -> Iterator[Problem]:
    cells = stats.cells_in(owner)
    connected = owner.tree.connected(cells)
    ways = None
    for trait, place in stats.places.items():
        if place.owner is not owner:
            continue
        if cells[place.cell.key] != trait:
            message = f"This {place.name} cell is held twice, and can be bought only once."
            yield Problem(Code.CONFLICT, place.id, message, fix=removal(trait))
        elif place.talent and owner.key not in stats.specializations:
            message = f"{place.name} is in the {owner.name} tree. Take that specialization first."
            yield Problem(Code.PREREQUISITE, trait, message, fix=removal(trait))
        elif place.cell.key not in connected:
            ways = ways or paths(stats, owner)
            missing = [step.name for step in ways.get(place.cell.key, [])]
            top = "the top row" if place.talent else "the basic power"
            message = f"{place.name} must be linked to {top} of {owner.name} by cells you hold."
            fix = Offer("Add the path", f"take:{place.id}", "1") if missing else removal(trait)
            add = f" Add {listed(missing)}." if missing else ""
            yield Problem(Code.PREREQUISITE, trait, message + add, fix=fix)
