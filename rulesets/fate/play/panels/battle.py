"""The mass combat board that the campaign shares, on the Battle tab and at the table."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.core.play import Panel, Scene
from rulesets.fate.models import Extra
from rulesets.fate.play import (
    mass_combat,
    tracks,
)
from rulesets.fate.play.armies import battle_of, further_tokens
from rulesets.fate.play.checks import Check
from rulesets.fate.play.panels.cards import (
    ExtraCard,
    extra_card,
)
from rulesets.fate.play.panels.tabs import (
    TabPanel,
    common,
)
from rulesets.fate.play.party_state import (
    KINDS,
    SIDES,
    SKILLS,
    TABLE,
    Army,
    Battle,
    BattleAspect,
    Clash,
    Token,
)
from rulesets.fate.play.state import state_of
from rulesets.fate.rules import dice, traits
from rulesets.fate.rules.dice import Odds
from rulesets.fate.rules.traits import ARMY

NO_ZONE = 0  # of a token in reserve, and of an aspect of the whole battle


@dataclass(frozen=True, slots=True, kw_only=True)
class AspectRow:
    """`ignored_by` has the names of the armies whose plans ignore it."""

    aspect: BattleAspect
    ignored_by: Sequence[str]


@dataclass(frozen=True, slots=True, kw_only=True)
class TokenRow:
    token: Token
    army: Army
    title: str
    boxes: Sequence[tuple[int, bool]]  # each stress box, and whether it is ticked


@dataclass(frozen=True, slots=True, kw_only=True)
class ZoneCard:
    id: int
    name: str
    aspects: Sequence[AspectRow]
    tokens: Sequence[TokenRow]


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


@dataclass(frozen=True, slots=True, kw_only=True)
class ClashPrompt:
    """A hit that waits to be dealt. `fear` is the roll still due, and with no `box` it routs.

    `waits_for` names its attacker, unless the hit is the viewer's own.
    """

    clash: Clash
    target: str
    routed: bool
    unshakable: bool
    fear: Check | None
    box: int | None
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
        zones=_zone_cards(battle),
        conflict_aspects=_aspect_rows(battle, NO_ZONE),
        armies=[_army_card(scene, battle, army) for army in battle.armies],
        aim=_attack_prompt(scene, battle) if may_aim else None,
        clashes=clashes,
        kinds=list(KINDS.items()),
        sides=list(enumerate(SIDES)),
        blank_ratings=[(skill, 0) for skill in SKILLS],
    )


def _zone_cards(battle: Battle) -> list[ZoneCard]:
    """A card for each zone, and one more if any token is in none."""
    cards = [
        ZoneCard(
            id=zone.id,
            name=zone.name,
            aspects=_aspect_rows(battle, zone.id),
            tokens=_token_rows(battle, zone.id),
        )
        for zone in battle.zones
    ]
    if reserve := _token_rows(battle, NO_ZONE):
        name = "In reserve" if battle.zones else "The field"
        cards.append(ZoneCard(id=NO_ZONE, name=name, aspects=[], tokens=reserve))
    return cards


def _aspect_rows(battle: Battle, zone: int) -> list[AspectRow]:
    rows = []
    for aspect in battle.aspects:
        if aspect.zone == zone:
            names = [army.name for army in battle.armies if army.id in aspect.ignored_by]
            rows.append(AspectRow(aspect=aspect, ignored_by=names))
    return rows


def _token_rows(battle: Battle, zone: int) -> list[TokenRow]:
    """A zone's tokens, the allies' first."""
    rows = []
    for token in battle.tokens:
        if token.zone == zone:
            army = battle.army_of(token)
            boxes = [(box, box in token.stress) for box in range(1, army.boxes + 1)]
            rows.append(TokenRow(token=token, army=army, title=battle.title(token), boxes=boxes))
    return sorted(rows, key=lambda row: row.army.side)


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
    return ClashPrompt(
        clash=engaged.clash,
        target=battle.title(engaged.target),
        routed=engaged.target.routed,
        unshakable=battle.army_of(engaged.target).unshakable,
        fear=fear,
        box=tracks.box_for(battle.free_boxes(engaged.target), engaged.clash.stress),
        waits_for=waits_for,
        may_finish=scene.as_gm or not waits_for,
    )
