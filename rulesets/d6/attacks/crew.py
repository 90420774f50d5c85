"""Who flies a ship in a fight, and which ship's guns a character fires."""

from rulesets.core.encounter import Fight
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.vessels import Vessel, can_fly, pilot_pool


def pilot_of(fight: Fight, vessel: Vessel) -> str:
    """Whoever took the helm, or the owner, or the best pilot of the party. It may be nobody."""
    owner = fight.pilots.get(vessel.who, "")
    party = fight.party
    crew = [owner]
    if vessel.who in party:
        crew = [who for who in party if who not in fight.encounter.absent]
    able = {}
    for who in crew:
        build = fight.builds.get(who)
        if build is None or build.kind == "ship":
            continue
        in_play = InPlay.of(build)
        if can_fly(in_play, vessel, fight.builds):
            able[who] = in_play
    for who in (vessel.state.pilot, owner):
        if who in able:
            return who
    return max(able, key=lambda who: pilot_pool(able[who], vessel).pips, default="")


def ship_of(fight: Fight, who: str) -> Vessel | None:
    """The ship that the Ship tab shows. An NPC is aboard one of the party's only by choice."""
    in_play = InPlay.of(fight.builds[who])
    party = fight.party
    ships = {
        one: build
        for one, build in fight.builds.items()
        if build.kind == "ship" and (one in party or fight.pilots.get(one) == who)
    }
    if who not in party and in_play.state.ship not in ships:
        ships = {one: build for one, build in ships.items() if one not in party}
    return Vessel.chosen(in_play, ships)
