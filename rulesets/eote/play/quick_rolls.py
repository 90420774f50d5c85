"""Rolls that take one tap: skills at a difficulty, Force powers and typed pools."""

from collections.abc import Sequence

from rulesets.core import BadInput, Value
from rulesets.core.play import Rolled, Scene
from rulesets.core.quick_rolls import QuickRoll, QuickRolls, Rollable
from rulesets.core.stat_lines import Field
from rulesets.eote.models.people import Skill
from rulesets.eote.play.check_subjects import pool_with_working
from rulesets.eote.play.checks import check_for
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.roll_record import RollData
from rulesets.eote.play.state import Tray
from rulesets.eote.rules.dice import AVERAGE, DIFFICULTIES, Pool
from rulesets.eote.rules.odds import success_chance
from rulesets.eote.rules.stats import CharacterStats

_OFTEN_ASKED_FOR = ("perception", "vigilance", "cool", "athletics", "stealth", "discipline")


class EdgeRolls(QuickRolls):
    search_hint = "a skill, a power or yygpp"
    difficulty = Field("difficulty", "Difficulty", AVERAGE, options=tuple(enumerate(DIFFICULTIES)))

    def rollables(self, scene: Scene) -> Sequence[Rollable]:
        if scene.build.kind == "ship":
            return ()
        stats = CharacterStats.of(scene.build)

        def unlikeliness(skill: Skill) -> tuple[bool, int, bool]:
            """Combat skills come last, since attacks have their own buttons."""
            is_rare = skill.key not in _OFTEN_ASKED_FOR
            return skill.group == "combat", -stats.rank(skill.key), is_rare

        found = [Rollable(one.id, one.name, "Power", one.name) for one in stats.powers.values()]
        for skill in sorted(stats.skills, key=unlikeliness):
            found.append(Rollable(skill.id, skill.name, "Skill", skill.name))
        return found

    def quick(self, scene: Scene, key: str) -> QuickRoll:
        kind, _, name = key.partition(":")
        if kind == "skill":
            return skill_roll(scene, name, AVERAGE)
        check = check_for(InPlay(scene), Tray(kind="power", key=name))
        return QuickRoll(name=check.label, pool=check.value, action="check", fields={"power": name})

    def against(self, scene: Scene) -> str:
        return f"against {DIFFICULTIES[AVERAGE]}"

    def typed(self, scene: Scene, text: str) -> QuickRoll | None:
        try:
            pool = Pool.parse(text)
        except BadInput:
            return None
        return QuickRoll(
            name="Dice",
            pool=Value("", "Dice", pool.drawn, notes=(f"Rolls {pool.spoken}.",)),
            action="check",
            fields={"pool": pool.letters},
            chance=success_chance(pool) if pool.size > pool.force else None,
        )

    def called(self, scene: Scene, skill: str, difficulty: int) -> QuickRoll | None:
        if scene.build.kind == "ship" or skill not in scene.build.content.of(Skill):
            return None
        return skill_roll(scene, skill, difficulty)

    def succeeded(self, roll: Rolled) -> bool:
        return RollData.model_validate(roll.data).net.succeeded


def skill_roll(scene: Scene, skill: str, difficulty: int) -> QuickRoll:
    """The pool shown leaves out the difficulty, which the page names. The chance counts it."""
    check = check_for(InPlay(scene), Tray(kind="skill", key=skill, difficulty=difficulty))
    own = [one for one in check.modifiers if one.label != DIFFICULTIES[difficulty]]
    return QuickRoll(
        name=check.label,
        pool=pool_with_working(check.label, own),
        action="check",
        fields={"skill": skill, "difficulty": difficulty},
        chance=success_chance(check.pool),
    )
