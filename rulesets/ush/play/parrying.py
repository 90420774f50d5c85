"""The successes of a blow that never land: Parry, cover, and whatever forces a miss."""

from rulesets.ush.play.blows import FROM_A_MOOK, Blow, Defender, Harm, successes_in_words


def rating_against(blow: Blow, defender: Defender) -> int:
    return 0 if blow.quality("ignore-armour") else defender.rating


def stop_successes(blow: Blow, defender: Defender, harm: Harm) -> None:
    if defender.channelled:
        harm.successes = 0
        harm.told = "Turned away"
        return
    stoppable = not blow.quality("unstoppable")
    guard = defender.bonuses.best("ignore-fives")
    if stoppable and guard and blow.hits_on <= 5:
        _stop(harm, guard.source, blow.faces.count(5))
    flurry = blow.quality("flurry")
    if flurry and harm.successes > flurry.amount:
        harm.successes = max(flurry.amount, 0)
        harm.lines.append(f"{flurry.source} counts only {successes_in_words(harm.successes)}.")
    if stoppable:
        _parry(blow, defender, harm)
        _force_a_miss(defender, harm)
    harm.glancing = blow.area_damage is not None and harm.successes == 1
    if harm.glancing and defender.nearby:
        harm.successes = 0
        harm.lines.append("With one success, the blast hurts only its target.")
    if stoppable and defender.rank == "mook" and rating_against(blow, defender):
        _stop(harm, "The mook's armour", 1)


def _stop(harm: Harm, what: str, amount: int) -> int:
    stopped = max(min(amount, harm.successes), 0)
    if stopped:
        harm.successes -= stopped
        harm.lines.append(f"{what} stops {successes_in_words(stopped)}.")
    return stopped


def _parry(blow: Blow, defender: Defender, harm: Harm) -> None:
    if miss := defender.bonuses.best("miss"):
        _stop(harm, miss.source, harm.successes)
    _stop(harm, "The Force roll to deflect it", defender.deflected)
    if FROM_A_MOOK in blow.threats:
        harm.ignored = _stop(harm, "Cleave’s tap", defender.shield)
    own = defender.parry + defender.bonuses.total("parry")
    lent = defender.lent_parry
    if lent and lent.amount > own:
        _stop(harm, lent.source, lent.amount)
    else:
        _stop(harm, "Parry", own)
    if choke := blow.quality("choke"):
        _stop(harm, f"Parry against a repeated {choke.source}", defender.grips)
    if not blow.quality("ignore-cover"):
        _stop(harm, "Cover", defender.cover)


def _force_a_miss(defender: Defender, harm: Harm) -> None:
    """Each of these is good for one hit, so it waits for an attack that would land."""
    if harm.successes and (dodge := defender.bonuses.best("miss-gun")):
        harm.successes = 0
        harm.lines.append(f"{dodge.source} turns it aside.")
        harm.used.append(dodge.area)
    stare = defender.bonuses.best("stare-down")
    if harm.successes and stare and defender.outstares is not None:
        harm.used.append(stare.area)
        theirs = "the attacker's Willpower plus Force Defence"
        if defender.outstares:
            harm.successes = 0
            harm.lines.append(f"{stare.source}: Willpower beats {theirs}, so it misses.")
        else:
            harm.lines.append(f"{stare.source} fails: Willpower does not beat {theirs}.")
