"""The boosts that armies win on the battle board. Each is an aspect across the battle."""

from rulesets.fate.play.party_state import MOST_ASPECTS, Army, Battle, BattleAspect, Token


def usable(battle: Battle, army: Army, mark: int) -> list[BattleAspect]:
    """An army's boosts, but for one that the roll with this mark has won."""
    return [one for one in battle.aspects if one.held_by == army.id and one.mark != mark]


def won(battle: Battle, army: int, text: str, mark: int) -> Battle:
    """On a full board, the oldest boost makes room."""
    if len(battle.aspects) >= MOST_ASPECTS:
        oldest = next((one for one in battle.aspects if one.held_by), None)
        if oldest is None:
            return battle
        battle = battle.but(aspects=[one for one in battle.aspects if one != oldest])
    boost = BattleAspect(id=battle.next_id, text=text[:200], held_by=army, mark=mark)
    return battle.with_piece(boost)


def opening(battle: Battle, winner: Token, loser: Token, mark: int) -> Battle:
    return won(battle, winner.army, f"An opening on {battle.title(loser)}", mark)


def taken_back(battle: Battle, mark: int) -> Battle:
    """Without the boost of a roll that is about to be judged again."""
    return battle.but(aspects=[one for one in battle.aspects if one.mark != mark])


def spent(battle: Battle, boost: BattleAspect) -> Battle:
    """Without a boost. The roll that won it then stands."""
    battle = battle.with_clashes([one for one in battle.clashes if one.mark != boost.mark])
    for token in battle.tokens:
        if token.crossing and token.crossing.mark == boost.mark:
            battle = battle.with_piece(token.but(crossing=None))
    return battle.but(aspects=[one for one in battle.aspects if one != boost])


def said(battle: Battle, mark: int) -> str:
    """A sentence on the boost that the roll with this mark has won, if it has won one."""
    holders = {one.held_by for one in battle.aspects if one.mark == mark}
    return "".join(f"A boost for {army.name}." for army in battle.armies if army.id in holders)
