"""A character or a ship with a sheet, as the target of an attack."""

from rulesets.eote.models.ships import Zone
from rulesets.eote.play.hits import Defender, Harm
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.state import MAX_HARM, Enemy
from rulesets.eote.rules import values
from rulesets.eote.rules.dice import Modifier
from rulesets.eote.rules.stats import CharacterStats


def character_defender(in_play: InPlay) -> Defender:
    return Defender(
        soak=int(values.soak(in_play.stats).shown),
        resolve=in_play.stats.bonus("resolve"),
        melee_defense=int(in_play.defense("melee").shown),
        ranged_defense=int(in_play.defense("ranged").shown),
        melee_stances=stances(in_play, "melee"),
        ranged_stances=stances(in_play, "ranged"),
    )


def stances(in_play: InPlay, against: str) -> list[Modifier]:
    """The talents used this round that make `melee` or `ranged` attacks harder."""
    found = []
    for key, ranks in in_play.state.stances.items():
        held = in_play.stats.talents.get(key)
        if held and held.talent.guards in ("any", against):
            found.append(Modifier(held.talent.name, "upgrade-difficulty", ranks))
    return found


def ship_defender(in_play: InPlay, zone: Zone | None = None) -> Defender:
    """With no `zone`, the ship turns its best one to the attack."""
    defenses = {one: int(in_play.zone_defense(one).shown) for one in in_play.zones}
    defense = max(defenses.values())
    if zone is not None:
        defense = defenses.get(zone, defense)
    silhouette = in_play.model.silhouette
    pilots = [CharacterStats.of(in_play.people[who]) for who in in_play.crew("pilot")]
    if any("tricky-target" in pilot.talents for pilot in pilots):
        silhouette -= 1
    return Defender(
        id=in_play.ship_id,
        soak=in_play.model.armor,
        vehicle=True,
        melee_defense=defense,
        ranged_defense=defense,
        silhouette=silhouette,
        speed=in_play.ship.speed,
        evading=bool(in_play.ship.amount("evading")),
        on_target=bool(in_play.ship.amount("on-target")),
        spoofing=in_play.ship.amount("spoof"),
    )


def enemy_defender(enemy: Enemy) -> Defender:
    """The enemy whose numbers a program has set on the ship."""
    return Defender(
        soak=enemy.armor,
        vehicle=True,
        ranged_defense=enemy.defense,
        silhouette=enemy.silhouette,
        speed=enemy.speed,
        evading=enemy.evading,
        on_target=enemy.on_target,
    )


def wound(in_play: InPlay, harm: Harm) -> None:
    in_play.change(wounds=min(in_play.state.wounds + harm.wounds, MAX_HARM))
    in_play.add_strain(harm.strain)


def damage_ship(in_play: InPlay, harm: Harm) -> None:
    in_play.change_ship(hull=min(in_play.ship.hull + harm.wounds, MAX_HARM))
    in_play.strain_ship(harm.strain)
