"""The step rail. A step that has nothing to offer this character is left out."""

from rulesets.core import Build
from rulesets.core.choices import Bench, Step
from rulesets.ush.rules import traits
from rulesets.ush.rules.creation import allowances
from rulesets.ush.rules.legality import has_merit

DEFAULTS = (
    "The game's own templates and prices are lost, so these numbers are Holosheet's defaults. "
    "A GM can change them, and add templates."
)
_STEPS = (
    (
        "attributes",
        "Attributes",
        ("attribute", "stat", "force-attribute"),
        "One dot is weak and five is legendary.",
    ),
    (
        "skills",
        "Skills",
        ("skill",),
        "A roll is a skill plus an attribute. With no dots, only 6s succeed.",
    ),
    (
        "merits",
        "Merits",
        ("merit",),
        "What your life so far has left you with. XP never buys these.",
    ),
    (
        "schticks",
        "Schticks",
        ("schtick",),
        "Your signature moves. Three of them are active at a time.",
    ),
    (
        "powers",
        "Force powers",
        ("power",),
        "Take a power once to learn it, and again to master it.",
    ),
    ("ship", "Ship", ("ship",), "Choose a hull from your campaign's era, and name it."),
)


def subtitle(build: Build) -> str:
    parts = (traits.side_of(build), traits.template_of(build))
    return " ".join(part.name for part in parts if part) or "No template"


def steps(bench: Bench) -> list[Step]:
    build, budgeted = bench.build, not (bench.advancing or bench.build.as_is)
    budgets = allowances(build) if budgeted else []
    found = [] if bench.advancing else [_template_step(build)]
    for key, title, kinds, intro in _STEPS:
        if not _offered(bench, key):
            continue
        own = [budget for budget in budgets if budget.kind in kinds]
        spent, total = sum(b.spent for b in own), sum(b.total for b in own)
        status, done = f"{spent} of {total}" * bool(own), bool(own) and not any(b.left for b in own)
        if key == "ship" and (ship := traits.ship_of(build)):
            status, done = ship.name, True
        if bench.advancing:
            intro += " XP prices are Holosheet's defaults unless your GM has changed them."
        found.append(Step(key, title, intro, status, done, kinds, chances=key == "skills"))
    return found


def _template_step(build: Build) -> Step:
    template = traits.template_of(build)
    done = template is not None and (not template.force or bool(build.keys("side")))
    status = subtitle(build) if template else ""
    return Step("template", "Template", DEFAULTS, status, done, ("template", "side"))


def _offered(bench: Bench, step: str) -> bool:
    build = bench.build
    match step:
        case "merits":
            return not bench.advancing
        case "powers":
            return traits.may_use_force(build) or bool(build.keys("power"))
        case "ship" if bench.base is not None:
            return has_merit(build, traits.STARSHIP) and not bench.base.keys("ship")
        case "ship":
            return has_merit(build, traits.STARSHIP) or bool(build.keys("ship"))
    return True
