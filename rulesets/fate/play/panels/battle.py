"""The mass combat board that the campaign shares, on the Battle tab and at the table."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.core.overruling import Breach
from rulesets.core.play import Panel, Scene
from rulesets.fate.models import Extra
from rulesets.fate.play import (
    mass_combat,
    tracks,
)
from rulesets.fate.play.armies import battle_of, further_tokens
from rulesets.fate.play.checks import Check
from rulesets.fate.play.panels.board_rolls import BoardRoll, board_rolls
from rulesets.fate.play.panels.cards import (
    ExtraCard,
    extra_card,
)
from rulesets.fate.play.panels.tabs import (
    TabPanel,
    common,
)
from rulesets.fate.play.panels.zones import NO_ZONE, AspectRow, ZoneCard, aspect_rows, zone_cards
from rulesets.fate.play.party_state import (
    KINDS,
    SIDES,
    SKILLS,
    TABLE,
    Army,
    Battle,
    BattleAspect,
    Clash,
)
from rulesets.fate.play.state import state_of
from rulesets.fate.rules import dice, traits
from rulesets.fate.rules.dice import Odds
from rulesets.fate.rules.traits import ARMY


@dataclass(frozen=True, slots=True, kw_only=True)
class ArmyCard:
    """`odds` are those of its Generals roll. If another player leads it, they are its `planner`."""

    army: Army
    side: str
    planner: str
    ratings: Sequence[tuple[str, int]]
    standing: int
    fielded: int
    odds: Odds
    ignorable: Sequence[BattleAspect]


@dataclass(frozen=True, slots=True, kw_only=True)
class AttackPrompt:
    """The attack being aimed. Tokens are given by id, and in the lists with their titles."""

    attacker: int
    target: int
    attackers: Sequence[tuple[int, str]]
    targets: Sequence[tuple[int, str]]
    check: Check
    breaches: Sequence[Breach]


@dataclass(frozen=True, slots=True, kw_only=True)
class ClashPrompt:
    """A hit that waits to be dealt. `fear` is the roll still due, and with no `box` it routs.

    `waits_for` names its attacker, unless the hit is the viewer's own. With style it may be
    `traded` down by a shift, for a boost, and then ticks `lighter_box`.
    """

    clash: Clash
    target: str
    routed: bool
    unshakable: bool
    fear: Check | None
    box: int | None
    traded: int | None
    lighter_box: int | None
    roll: BoardRoll | None
    waits_for: str
    may_finish: bool


@dataclass(frozen=True, kw_only=True)
class BoardPanel(Panel):
    """The board, on a sheet or at the table. Unless `editable` it is only watched."""

    editable: bool
    may_field: bool
    battle: Battle
    zones: Sequence[ZoneCard]
    conflict_aspects: Sequence[AspectRow]
    armies: Sequence[ArmyCard]
    aim: AttackPrompt | None
    clashes: Sequence[ClashPrompt]
    misses: Sequence[BoardRoll]
    kinds: Sequence[tuple[str, str]]
    sides: Sequence[tuple[int, str]]
    blank_ratings: Sequence[tuple[str, int]]


@dataclass(frozen=True, kw_only=True)
class BattlePanel(TabPanel, BoardPanel):
    """`card` is the character's own army, and `further` labels its tokens past one of each kind."""

    card: ExtraCard | None
    further: Sequence[str]


def battle_panel(scene: Scene) -> BattlePanel:
    build = scene.build
    state = state_of(build)
    card = None
    if traits.has_extra(build, ARMY):
        card = extra_card(build, state, build.content.of(Extra)[ARMY], scene.window)
    return BattlePanel(
        **common(build, state),
        **board_panel(scene),
        card=card,
        further=[f"Further token {n + 1}" for n in range(further_tokens(build))],
    )


def board_panel(scene: Scene, editable: bool = True) -> BoardPanel:
    battle = battle_of(scene)
    clashes = clash_prompts(scene, battle)
    may_aim = editable and all(waiting.clash.by != scene.id for waiting in clashes)
    is_fielded = any(army.commander == scene.id for army in battle.armies)
    return BoardPanel(
        editable=editable,
        may_field=traits.has_extra(scene.build, ARMY) and not is_fielded,
        battle=battle,
        zones=zone_cards(battle),
        conflict_aspects=aspect_rows(battle, NO_ZONE),
        armies=[_army_card(scene, battle, army) for army in battle.armies],
        aim=_attack_prompt(scene, battle) if may_aim else None,
        clashes=clashes,
        misses=[one for one in board_rolls(scene, battle) if one.sides and not one.hit],
        kinds=list(KINDS.items()),
        sides=list(enumerate(SIDES)),
        blank_ratings=[(skill, 0) for skill in SKILLS],
    )


def _army_card(scene: Scene, battle: Battle, army: Army) -> ArmyCard:
    tokens = [token for token in battle.tokens if token.army == army.id]
    return ArmyCard(
        army=army,
        side=SIDES[army.side],
        planner=_player_name(scene, army.commander),
        ratings=[(skill, getattr(army, skill)) for skill in SKILLS],
        standing=len([token for token in tokens if not token.routed]),
        fielded=len(tokens),
        odds=dice.odds(army.generals),
        ignorable=mass_combat.ignorable(battle, army),
    )


def _attack_prompt(scene: Scene, battle: Battle) -> AttackPrompt | None:
    """The chosen attacker and target, or else the first that can fight."""
    standing = [token for token in battle.tokens if not token.routed]
    if len({battle.army_of(token).side for token in standing}) < len(SIDES):
        return None
    standing.sort(key=lambda token: not _is_ours(scene, battle.army_of(token)))
    state = state_of(scene.build)
    attacker_id, target_id = state.gm_aim if scene.as_gm else state.aim
    attacker = next((token for token in standing if token.id == attacker_id), standing[0])
    side = battle.army_of(attacker).side
    targets = [token for token in standing if battle.army_of(token).side != side]
    target = next((token for token in targets if token.id == target_id), targets[0])
    return AttackPrompt(
        attacker=attacker.id,
        target=target.id,
        attackers=[(token.id, battle.title(token)) for token in standing],
        targets=[(token.id, battle.title(token)) for token in targets],
        check=mass_combat.attack_check(scene, battle, attacker, target),
        breaches=mass_combat.breaches(battle, attacker, target),
    )


def _is_ours(scene: Scene, army: Army) -> bool:
    """A sheet leads its own army, and the table leads all that no player does."""
    if scene.id == TABLE:
        return not _player_name(scene, army.commander)
    return army.commander == scene.id


def _player_name(scene: Scene, who: str | None) -> str:
    """The name of another player's character. An NPC's may be a secret, so it has none."""
    build = scene.others.get(who or "")
    return build.name if build and build.kind == "player" else ""


def clash_prompts(scene: Scene, battle: Battle) -> list[ClashPrompt]:
    return [_clash_prompt(scene, battle, engaged) for engaged in mass_combat.engagements(battle)]


def _clash_prompt(scene: Scene, battle: Battle, engaged: mass_combat.Engagement) -> ClashPrompt:
    fear = None
    if mass_combat.fear_is_due(battle, engaged) and not engaged.target.routed:
        fear = mass_combat.fear_check(scene, battle, engaged)
    by = engaged.clash.by
    is_watching = scene.id == TABLE and not scene.as_gm
    waits_for = ""
    if is_watching or by not in ("", scene.id):
        waits_for = _player_name(scene, by) or "the GM"
    free = battle.free_boxes(engaged.target)
    stress = engaged.clash.stress
    may_trade = engaged.clash.with_style and not engaged.target.routed
    return ClashPrompt(
        clash=engaged.clash,
        target=battle.title(engaged.target),
        routed=engaged.target.routed,
        unshakable=battle.army_of(engaged.target).unshakable,
        fear=fear,
        box=tracks.box_for(free, stress),
        traded=stress - 1 if may_trade else None,
        lighter_box=tracks.box_for(free, stress - 1),
        roll=next((one for one in board_rolls(scene, battle) if one.by == by), None),
        waits_for=waits_for,
        may_finish=scene.as_gm or not waits_for,
    )
