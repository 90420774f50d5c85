"""The skills with which a target may defend, and the question that offers them."""

from collections.abc import Sequence

from rulesets.core import Build
from rulesets.core.attacks import Choice, Participant, Question, Row
from rulesets.core.encounter import Foe
from rulesets.core.play import Params
from rulesets.core.stat_lines import Field
from rulesets.core.values import percent
from rulesets.fate.attacks.arms import MODIFIER
from rulesets.fate.attacks.steps import DEFEND, Declared, Victim
from rulesets.fate.attacks.threats import Threat
from rulesets.fate.encounter import stat_lines
from rulesets.fate.play import checks
from rulesets.fate.play.checks import Check
from rulesets.fate.play.state import state_of
from rulesets.fate.rules import dice, ladder, traits

_OTHER = "other"
_MOST = 6  # homebrew may give an extra any number of skills


def usual(target: Participant, threat: Threat) -> list[Check]:
    """The defences that the rules give against a threat, the best first. There is always one."""
    body = target.body
    assert body is not None
    if isinstance(body, Foe):
        names = [skill.rpartition("/")[2].rpartition(":")[2] for skill in threat.defences]
        names += [skill.rpartition("/")[2] for skill in threat.trained]
        return [stat_lines.defence_check(body, names).but(purpose="defend")]
    if target.part:
        skills = [one for one in checks.rollable(body, target.part) if _defends(body, one)]
    else:
        skills = [*threat.defences, *filter(body.rank, threat.trained)]
    found = [_check(body, skill, in_person=not target.part) for skill in skills]
    nothing = Check(label="No defending skill", terms=(("Mediocre", 0),), purpose="defend")
    return sorted(found, key=lambda check: -check.rating)[:_MOST] or [nothing]


def _unusual(target: Participant, threat: Threat) -> list[Check]:
    """A person's other defending skills, for when a stunt or the story allows one."""
    build = target.body
    if not isinstance(build, Build) or target.part:
        return []
    skills = [*traits.ratings(build, traits.OWN), *traits.ratings(build, traits.FORCE)]
    taken = (*threat.defences, *threat.trained)
    others = [skill for skill in skills if skill not in taken and _defends(build, skill)]
    found = [_check(build, skill, in_person=True) for skill in others]
    return sorted(found, key=lambda check: -check.rating)


def _defends(build: Build, skill: str) -> bool:
    return traits.skill_entry(build, skill).defends


def _check(build: Build, skill: str, in_person: bool) -> Check:
    """A running Force defence counts by itself, since it needs no one's leave."""
    state = state_of(build)
    check = checks.plain(build, state, skill).but(purpose="defend", weapon=0, reminders=())
    if in_person:
        for bonus in checks.force_defences(state):
            check = checks.with_bonus(check, bonus)
    return check


def _lands(margin: int, declared: Declared, place: int = 0) -> bool:
    """Whether it does harm or, if it is only a push, moves its target. A tie may be enough."""
    if not declared.harms:
        return margin >= 0
    return declared.blow(margin, place).shifts > 0


def chance_to_land(lead: int, declared: Declared, opposed: bool) -> float:
    """`lead` is the attacker's rating or total, less the defender's."""
    margins = dice.margins(lead, opposed)
    return sum((p for margin, p in margins.items() if _lands(margin, declared)), 0.0)


def question(victim: Victim, declared: Declared, total: int, rows: Sequence[Row]) -> Question:
    target = victim.who
    threat = declared.kind

    def unharmed(check: Check) -> float:
        margins = dice.margins(total - check.rating)
        safe = (p for margin, p in margins.items() if not _lands(margin, declared, victim.place))
        return sum(safe, 0.0)

    choices = [
        Choice(
            key=check.skill or DEFEND,
            label=check.label,
            button="Defend",
            pool=check.pool,
            chance=unharmed(check),
            chance_of="that it does no harm" if declared.harms else "to stay put",
            rolls=True,
            fields=[MODIFIER] if isinstance(target.body, Foe) else [],
        )
        for check in usual(target, threat)
    ]
    others = tuple(
        (check.skill, f"{check.label} {ladder.signed(check.rating)} · {percent(unharmed(check))}")
        for check in _unusual(target, threat)
    )
    if others:
        field = Field("skill", "If a stunt or the story allows", value=None, options=others)
        choices.append(
            Choice(key=_OTHER, label="Another skill", button="Defend", rolls=True, fields=[field])
        )
    title = victim.titled(f"Defend against {ladder.rated(total)}")
    return Question(key=victim.key(DEFEND), who=target.id, title=title, choices=choices, rows=rows)


def chosen(target: Participant, threat: Threat, choice: Choice, params: Params) -> Check:
    if choice.key == _OTHER:
        others = {check.skill: check for check in _unusual(target, threat)}
        return others[params.choice("skill", others, next(iter(others)))]
    check = next(one for one in usual(target, threat) if (one.skill or DEFEND) == choice.key)
    if choice.fields and (modifier := MODIFIER.read(params)):
        return check.plus("Modifier", modifier)
    return check
