"""The step rail."""

from collections.abc import Callable, Sequence

from rulesets.core import Build
from rulesets.core.build import differences
from rulesets.core.choices import Bench, Budget, Section, Step
from rulesets.core.text import counted
from rulesets.core.traits import split
from rulesets.d6.builder import force, people, skills
from rulesets.d6.options import options_of
from rulesets.d6.rules import creation
from rulesets.d6.rules.codes import show_code
from rulesets.d6.rules.conversion import conversion
from rulesets.d6.rules.totals import FORCE, MOVE, force_style, is_sensitive, name_of

_SECTIONS: dict[str, Callable[[Bench], Sequence[Section]]] = {
    "template": people.template_sections,
    "species": people.species_sections,
    "attributes": people.attribute_sections,
    "force": force.force_sections,
    "skills": skills.skill_sections,
    "powers": force.power_sections,
}

_KINDS = {
    "template": ("template",),
    "species": ("species",),
    "attributes": ("attribute",),
    "force": ("force-attribute", "force-skill", "stat"),
    "skills": ("skill", "specialization", "advanced-skill"),
    "powers": ("power", "expanded-power", "classic-power"),
}


def step_key(trait: str) -> str:
    kind = "attribute" if trait == MOVE else split(trait).kind
    return next((key for key, kinds in _KINDS.items() if kind in kinds), "")


def sections(bench: Bench, step: str) -> Sequence[Section]:
    return _SECTIONS[step](bench) if step in _SECTIONS else ()


def steps(bench: Bench) -> list[Step]:
    if bench.base is not None:
        return _advance_steps(bench, bench.base)
    build = bench.build
    intros = _paper_intros(build) if build.as_is else _creation_intros(build)
    return [_step(build, key, intros[key], *_progress(build, key)) for key in _SECTIONS]


def _step(build: Build, key: str, intro: str, status: str, done: bool) -> Step:
    classic = options_of(build).force_system != "attribute"
    searchable = key == "skills" or (key == "powers" and classic)
    chances = key not in ("template", "species") and not (key == "force" and conversion(build))
    return Step(key, key.capitalize(), intro, status, done, _KINDS[key], searchable, chances)


def _creation_intros(build: Build) -> dict[str, str]:
    options, dice = options_of(build), creation.attribute_budget(build).total_text
    cap = f"{options.skill_cap_dice}D"
    powers = {
        "attribute": f"Powers are skills under Force, bought with skill dice: at most {cap} each.",
        "classic": "A power takes a share for each Force skill it uses. You have a share for each "
        "Force skill, and for each pip above 1D.",
        "tafs": "Each pip of Finesse teaches one power. Powers need both Fortitude and Grace.",
    }
    return {
        "template": "A template replaces your dice and gear with a ready character, "
        "which you can then change as you like.",
        "species": "Your species sets the range of each attribute, and your Move.",
        "attributes": f"Place {dice}, less any that you want in the Force. Three pips make a die.",
        "force": "Optional. The Force starts at a whole die, taken from your attribute dice.",
        "skills": f"Spend {options.skill_dice}D, at most {cap} on any one skill. "
        "Three pips make a die.",
        "powers": powers[
            force_style(build) if options.force_system == "tafs" else options.force_system
        ],
    }


def _paper_intros(build: Build) -> dict[str, str]:
    template = "Name the template on your sheet, if there is one. It changes no dice."
    return {
        "template": "A template fills in a ready character." if build.kind == "npc" else template,
        "species": "Choose the species on the sheet.",
        "attributes": "Type each die code, such as 3D+1.",
        "force": "Type the die codes, or leave them empty for someone without the Force.",
        "skills": "Type each skill's total, attribute included. Leave the others empty.",
        "powers": "Enter the powers on the sheet. A die code is the total, Force included.",
    }


def _progress(build: Build, key: str) -> tuple[str, bool]:
    held = [trait for trait in build.traits if step_key(trait) == key]
    if key in ("template", "species"):
        missing = "From scratch" if key == "template" else "Not chosen"
        return (name_of(build, held[0]) if held else missing), bool(held) or key == "template"
    if key == "force":
        if build.rank(FORCE):
            return show_code(build.rank(FORCE)), True
        return ("Force-sensitive", True) if is_sensitive(build) else ("Optional", False)
    if key == "powers":
        return (counted(len(held), "power"), True) if held else ("Optional", False)
    if build.as_is:
        return f"{len(held)} entered", bool(held)
    budget = creation.skill_budget if key == "skills" else creation.attribute_budget
    return _placed(budget(build))


def _placed(budget: Budget) -> tuple[str, bool]:
    if not budget.left:
        return f"{budget.total_text} placed", True
    return f"{budget.left_text} {'left' if budget.left > 0 else 'over'}", False


def _advance_steps(bench: Bench, base: Build) -> list[Step]:
    options = options_of(base)
    pace = " Each may rise one step between game sessions." if options.one_pip_per_session else ""
    intros = {
        "skills": f"A pip's price follows the whole dice of the total.{pace}",
        "attributes": f"Raising an attribute lifts every skill under it.{pace}",
        "force": "Prices here assume a teacher.",
        "powers": "A power's pip is priced like a skill's."
        if options.force_system == "attribute"
        else "A raise in a Force skill (under TAFS, Finesse) pays for a share of a new power.",
    }
    if conversion(base):
        others = {key: intros[key] for key in ("skills", "attributes")}
        intros = {"force": "See what changes, then send it to your GM."} | others
    changed = [step_key(trait) for trait in differences(base, bench.build)]
    return [
        _step(
            base,
            key,
            intro,
            f"{changed.count(key)} in the basket" * (key in changed),
            key in changed,
        )
        for key, intro in intros.items()
    ]
