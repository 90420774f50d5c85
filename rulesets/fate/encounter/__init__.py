"""Fate on the GM's table: the party's numbers and the turn order.

`stat_lines` has the enemies that need no sheet, `scene_aspects` the aspects of the scene, and
`battle_board` the GM's side of a mass combat.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from rulesets.core import Build, Rules, Value
from rulesets.core.adversaries import stock_adversaries
from rulesets.core.encounter import (
    Abridged,
    Aptitude,
    Combatant,
    EncounterRules,
    Fight,
    Foe,
    Place,
    Standing,
    led_by,
)
from rulesets.core.play import Glance, Params, Scene
from rulesets.core.stat_lines import Field, Form, Kind
from rulesets.core.text import listed
from rulesets.fate.encounter import (
    battle_board,
    figures,
    foe_harm,
    force_defences,
    scene_aspects,
    stat_lines,
)
from rulesets.fate.encounter.abridging import abridged
from rulesets.fate.models import Extra
from rulesets.fate.play import checks, condition, tracks
from rulesets.fate.play.state import PlayState, state_of
from rulesets.fate.rules import ladder, traits, values
from rulesets.fate.rules.dice import odds
from rulesets.fate.rules.ladder import FAIR

# For each kind of conflict, the skill that decides who goes first, and the two that break a tie.
TURN_ORDER = {
    "physical": ("notice", "athletics", "physique"),
    "mental": ("empathy", "rapport", "will"),
}


class FateEncounter(EncounterRules):
    round_name = "Exchange"
    initiative_hint = "Nobody rolls: the best Notice goes first, or in a mental conflict, Empathy."
    initiative_fields = (
        Field("way", "Conflict", options=tuple((way, way.capitalize()) for way in TURN_ORDER)),
    )
    open_scores = False
    usual_test = f"to beat {ladder.rated(FAIR)}"
    each_round = "next-round"
    closing = "end-scene"
    has_panel = True
    moves = {
        "add-aspect": scene_aspects.add,
        "invokes": scene_aspects.change_invokes,
        "reveal-aspect": scene_aspects.reveal,
        "remove-aspect": scene_aspects.remove,
        "force-defence": force_defences.give,
        **battle_board.MOVES,
    }
    players_moves = frozenset({"add-aspect", "invokes"})
    foe_moves = {
        "hit": stat_lines.hit,
        "roll": stat_lines.roll,
        "roll-skill": stat_lines.roll_skill,
    }

    def standing(self, build: Build) -> Standing:
        state = state_of(build)
        every_track = tracks.tracks(build, state).values()
        own = [track for track in every_track if track.owner == tracks.SELF]
        best_skills = checks.rollable(build, traits.OWN)[:6]
        return Standing(
            condition.vigour(build, tracks.SELF), best_skills, _notes(build, state, own)
        )

    def skills(self, rules: Rules) -> Mapping[str, str]:
        anyone = Build(rules)
        offered = []
        for group in (traits.OWN, *rules.content.of(Extra)):
            offered += checks.rollable(anyone, group)
        return led_by("skill:notice", {skill: checks.label_of(anyone, skill) for skill in offered})

    def aptitude(self, scene: Scene, skill: str) -> Aptitude | None:
        if skill not in checks.every_rollable(scene.build):
            return None
        rating = scene.build.rank(skill)
        return Aptitude(
            value=replace(values.skill(scene.build, skill), shown=ladder.rated(rating), terms=()),
            chance=odds(rating - FAIR).success,
            size=rating,
            roll=Form("quick-roll", "Roll", fixed={"skill": skill, "against": FAIR}),
        )

    def figures(self, fight: Fight, body: Build | Foe, who: str) -> Sequence[Value]:
        if isinstance(body, Foe):
            return figures.of_stat_line(body)
        return figures.of_sheet(body)

    def kinds(self, rules: Rules) -> Sequence[Kind]:
        return stat_lines.KINDS

    def adversaries(self, rules: Rules) -> Sequence[Foe]:
        return stock_adversaries(Path(__file__).parent / "adversaries.toml", stat_lines.KINDS)

    def stat_line(self, build: Build) -> Abridged:
        return abridged(build)

    def condition(self, foe: Foe) -> tuple[Glance, float]:
        return foe_harm.condition(foe)

    def forms(self, rules: Rules, foe: Foe) -> Sequence[Form]:
        return stat_lines.forms(foe)

    def places(
        self, fight: Fight, newcomers: Sequence[Combatant], params: Params, dice: Random
    ) -> Sequence[Place]:
        skills = TURN_ORDER.get(fight.encounter.way, TURN_ORDER["physical"])
        return [_place(combatant, skills) for combatant in newcomers]

    def end_round(self, fight: Fight) -> None:
        for foe in fight.foes:
            if not foe.hidden:
                foe_harm.wear_off(foe)

    def panel(self, fight: Fight) -> battle_board.EncounterPanel:
        return battle_board.panel(fight)


def _notes(build: Build, state: PlayState, own: Sequence[tracks.StressTrack]) -> list[str]:
    """Force effects and harm first, and then the aspects that the GM may compel or invoke."""
    notes = [running.summary for running in state.in_effect]
    notes += [consequence.text for consequence in state.consequences.values()]
    for track in own:
        if track.ticked:
            boxes = listed([str(box) for box in track.ticked])
            notes.append(f"{track.label}: {boxes}")
    notes += [gained.text for gained in state.aspects]
    return (
        notes + traits.aspects(build, traits.TROUBLE) + traits.aspects(build, traits.HIGH_CONCEPT)
    )


def _place(combatant: Combatant, skills: Sequence[str]) -> Place:
    """A place in the turn order. The party wins a tie that no skill breaks."""
    if isinstance(combatant.body, Foe):
        ratings = [combatant.body["pace"], 0, 0]
        working = ""
    else:
        ratings = [combatant.body.rank(f"skill:{skill}") for skill in skills]
        working = ", ".join(
            f"{skill.capitalize()} {ladder.signed(rating)}"
            for skill, rating in zip(skills, ratings, strict=True)
        )
    return Place(
        who=combatant.id,
        side=combatant.side,
        score=(*ratings, combatant.side == "party"),
        shown=ladder.signed(ratings[0]),
        working=working,
    )
