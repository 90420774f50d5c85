"""Characters for the D6 tests."""

from rulesets import get_ruleset
from tests.rulesets.making import codes, verdict

D6 = get_ruleset("d6")
ATTRIBUTES = ("dexterity", "knowledge", "mechanical", "perception", "strength", "technical")


def person(species, spread):
    codes_ = zip(ATTRIBUTES, spread.split(), strict=True)
    return {f"species:{species}": 1} | {f"attribute:{key}": code for key, code in codes_}


SMUGGLER = person("human", "3D+1 2D+1 3D+2 3D 3D 2D+2")
ADEPT = person("human", "3D 2D 2D 4D 2D 2D")  # 3D is left for the Force
SENSITIVE = ADEPT | {"stat:force-sensitive": 1}
JEDI = ADEPT | {"force-attribute:force": "3D"}
CLASSIC = SENSITIVE | {"force-skill:control": "1D", "force-skill:sense": "1D"}
TAFS = SENSITIVE | {"force-attribute:fortitude": "1D", "force-attribute:grace": "2D"}


def judged(traits, *history, kind="player", **options):
    return verdict("d6", traits, history=list(history), kind=kind, options=options)


def faults(traits, *history, **options):
    return codes(judged(traits, *history, **options))


def shown(traits, *history, **options):
    return judged(traits, *history, **options).as_json()["values"]


def rich(traits, *history, **options):
    """In play, with more than enough to spend."""
    return judged(traits, {"award": {"cp": 995, "credits": 10**6}}, *history, **options).build


def bought(traits, changes, flags=None, grant=None, **options):
    """(CP, days) of a legal advance."""
    history = [{"award": {"cp": 995}}, *([{"grant": grant}] if grant else [])]
    found = judged(traits, *history, {"advance": changes, **(flags or {})}, **options)
    assert found.legal, found.problems
    step = found.as_json()["steps"][-1]
    return step["paid"].get("cp", 0), step["training_days"]


def refused(traits, changes, flags=None, **options):
    award = {"award": {"cp": 995, "credits": 10**6}}
    return faults(traits, award, {"advance": changes, **(flags or {})}, **options)


def rows(bench, step):
    return {row.trait: row for section in D6.sections(bench, step) for row in section.rows}
