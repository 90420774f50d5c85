"""Who flies a ship in a fight, and which ship's guns a character fires."""

from rulesets.core.encounter import Fight
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.pools import cannot_act
from rulesets.d6.play.vessels import Vessel, pilot_pool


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
        if build and build.kind != "ship" and not cannot_act(InPlay.of(build)):
            able[who] = InPlay.of(build)
    for who in (vessel.state.pilot, owner):
        if who in able:
            return who
    return max(able, key=lambda who: pilot_pool(able[who], vessel).pips, default="")


def ship_of(fight: Fight, who: str) -> Vessel | None:
    """The ship that the Ship tab shows. An NPC has only its own."""
    party = fight.party
    reach = [ship for ship, owner in fight.pilots.items() if owner == who]
    if who in party:
        reach = [one for one in party if fight.builds[one].kind == "ship"]
    ships = {one: fight.builds[one] for one in reach if one in fight.builds}
    return Vessel.chosen(InPlay.of(fight.builds[who]), ships)
