"""Ush's game at the GM's table: initiative, the Refresh deck, and a space battle's rounds."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from rulesets.core import BadInput, Build, Rules
from rulesets.core.encounter import (
    SIDES,
    Aptitude,
    Combatant,
    EncounterRules,
    Fight,
    Foe,
    Line,
    Place,
    Standing,
    led_by,
)
from rulesets.core.play import Glance, Params, Scene, State, read_state
from rulesets.core.stat_lines import Field, Form, Kind
from rulesets.ush.encounter import stat_lines
from rulesets.ush.models import Skill
from rulesets.ush.play import checks
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.rules import traits

DECK = 9
MAX_HITS = 99
MAX_BATTLE_ROUNDS = 100
_DICE = {side: Field(side, f"{name}’s die, if real", None, 6, 1) for side, name in SIDES.items()}
_POOLS = ("attack-pool", "damage", "defence", "armour", "parry", "pilot-pool", "force-roll")


class EncounterState(State):
    """`drawn` is the blank cards discarded, and `ace` whether the last card was the Ace.

    `hits` has the party's and the enemy's in each round of a space battle, the open one last.
    """

    drawn: int = 0
    ace: bool = False
    hits: tuple[tuple[int, int], ...] = ()


def _state_of(fight: Fight) -> EncounterState:
    return read_state(EncounterState, fight.encounter.own)


def _change(fight: Fight, **changes: Any) -> None:
    fight.keep(_state_of(fight).model_copy(update=changes))


def _draw(fight: Fight, params: Params, dice: Random) -> None:
    """The Ace is as likely to be any card that is left, so no order need be kept secret."""
    drawn = _state_of(fight).drawn
    ace = dice.randint(1, DECK - drawn) == 1
    _change(fight, drawn=0 if ace else drawn + 1, ace=ace)
    fight.say("The Ace: this is a Refresh turn." if ace else "No Refresh.")


def _battle(fight: Fight) -> tuple[tuple[int, int], ...]:
    if hits := _state_of(fight).hits:
        return hits
    raise BadInput("No space battle is under way. Begin one first.")


def _count(fight: Fight, side: str, by: int) -> None:
    *earlier, now = _battle(fight)
    moved = (n + by * (name == side) for name, n in zip(SIDES, now, strict=True))
    _change(fight, hits=(*earlier, tuple(min(max(n, 0), MAX_HITS) for n in moved)))


def _battle_hit(fight: Fight, params: Params, dice: Random) -> None:
    _count(fight, params.choice("side", SIDES), params.number("by", -MAX_HITS, MAX_HITS))


def _winner(ours: int, theirs: int) -> str:
    return "Drawn" if ours == theirs else "Won" if ours > theirs else "Lost"


def _won(hits: Sequence[tuple[int, int]]) -> tuple[int, int]:
    """The finished rounds that each side has won."""
    results = [_winner(*pair) for pair in hits[:-1]]
    return results.count("Won"), results.count("Lost")


def _battle_round(fight: Fight, params: Params, dice: Random) -> None:
    hits = _state_of(fight).hits
    if len(hits) >= MAX_BATTLE_ROUNDS:
        raise BadInput(f"A battle lasts at most {MAX_BATTLE_ROUNDS} rounds. End this one first.")
    _change(fight, hits=(*hits, (0, 0)))
    if hits:
        ours, theirs = hits[-1]
        result = _winner(ours, theirs).lower()
        fight.say(f"Round {len(hits)} of the space battle is {result}: hits {ours} to {theirs}.")
    else:
        fight.say("A space battle begins.")


def _battle_end(fight: Fight, params: Params, dice: Random) -> None:
    won, lost = _won(_battle(fight))
    _change(fight, hits=())
    fight.say(f"The space battle ends. Rounds won: {won}. Rounds lost: {lost}.")


def _hit(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    line = stat_lines.hit(fight.rules, foe, params)
    if foe.kind in stat_lines.SHIPS and _state_of(fight).hits:
        _count(fight, "party", 1)
        return line._replace(text=f"{line.text} It counts as a hit for the round.")
    return line


class UshEncounter(EncounterRules):
    round_name = "Turn"
    initiative_hint = (
        "Each turn, a die for each side and a card from the Refresh deck. "
        "A tie goes to the side that went second, or at first to the party."
    )
    initiative_fields = tuple(_DICE.values())
    by_side = True
    usual_test = "of a success"
    each_round = "end-turn"
    closing = "end-fight"
    has_panel = True
    moves = {
        "draw": _draw,
        "battle-hit": _battle_hit,
        "battle-round": _battle_round,
        "battle-end": _battle_end,
    }
    foe_moves = {"hit": _hit, "roll": stat_lines.attack, "drop": stat_lines.drop}

    def standing(self, build: Build) -> Standing:
        character = InPlay.of(build)
        notes = [schtick.name for schtick in character.active] + [
            "Stunned"
        ] * character.state.stunned
        vigour = character.health_left / int(character.health.shown)
        return Standing(vigour, [f"derived:{name}" for name in _POOLS], notes)

    def skills(self, rules: Rules) -> Mapping[str, str]:
        skills = rules.content.of(Skill).values()
        return led_by("observation", {s.key: s.name for s in skills if s.id != traits.LIGHTSABRE})

    def aptitude(self, scene: Scene, skill: str) -> Aptitude | None:
        entry = scene.build.content.of(Skill)[skill]
        usual = checks.as_usual(InPlay.of(scene), entry.attribute, skill)
        if checks.closed(usual, entry):
            return None
        plan = checks.check_plan(InPlay(scene.build, usual.state.but(needed=1)))
        value = replace(plan.pool, shown=f"{plan.pool.shown} on {plan.hits_on.shown}+")
        roll = Form("check", "Roll", fixed={"skill": skill})
        return Aptitude(value, plan.chance, plan.average, roll)

    def sheet_hit(self, build: Build) -> Form:
        return Form("hit", "Hit", (stat_lines.SUCCESSES, stat_lines.WEAPON))

    def kinds(self, rules: Rules) -> Sequence[Kind]:
        return stat_lines.kinds(rules)

    def condition(self, foe: Foe) -> tuple[Glance, float]:
        return stat_lines.condition(foe)

    def forms(self, rules: Rules, foe: Foe) -> Sequence[Form]:
        return stat_lines.forms(rules, foe)

    def places(
        self, fight: Fight, newcomers: Sequence[Combatant], params: Params, dice: Random
    ) -> Sequence[Place]:
        favoured, places = "foes" if fight.encounter.led == "party" else "party", []
        for side, die in _DICE.items():
            face = die.read(params) if die.given(params) else dice.randint(1, 6)
            score = (face, side == favoured)
            places.append(Place(who=side, side=side, score=score, shown=str(face)))
        return places

    def begin_round(self, fight: Fight, dice: Random) -> None:
        _draw(fight, Params(), dice)

    def close(self, fight: Fight) -> None:
        """A space battle may go on after a fight on the ground."""
        _change(fight, drawn=0, ace=False)

    def panel(self, fight: Fight) -> Mapping[str, Any]:
        table = _state_of(fight)
        return {
            "ace": table.ace,
            "cards": [n < table.drawn for n in range(DECK)],
            "left": DECK - table.drawn,
            "chance": 1 / (DECK - table.drawn),
            "round": len(table.hits),
            "now": list(zip(SIDES.items(), table.hits[-1], strict=True)) if table.hits else [],
            "rounds": [(*pair, _winner(*pair)) for pair in table.hits[:-1]],
            "won": _won(table.hits),
        }
