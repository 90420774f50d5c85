"""Setting up the tray, rolling it, and rerolling with a talent."""

from collections.abc import Iterator
from random import Random
from typing import Any, get_args

from rulesets.core import BadInput
from rulesets.core.play import Outcome, Params
from rulesets.eote.hardware import CrewAction, Zone
from rulesets.eote.models import Injury, Range
from rulesets.eote.play.actions import crew, turns
from rulesets.eote.play.attacks import FREELY
from rulesets.eote.play.checks import COUNTERS, Check, check_for, waiting_on
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.roll_record import Attack, RollData, Spend, thrown
from rulesets.eote.play.state import MAX_COUNT, CheckKind, Tray, changed
from rulesets.eote.rules.dice import Pool
from rulesets.eote.rules.stats import HeldTalent

_LIMITS = {
    **dict.fromkeys((*COUNTERS, "ability", "proficiency", "defense"), MAX_COUNT),
    "difficulty": 5,
    "soak": 99,
}


def _fresh(tray: Tray, **subject: Any) -> Tray:
    """The last check's extra dice are dropped; the difficulty and the target are kept."""
    kept = ("kind", "key", "skill", "weapon", "zone", "range", "difficulty", "defense", "soak")
    own = {"ability": tray.ability, "proficiency": tray.proficiency}
    return changed(Tray(), **{name: getattr(tray, name) for name in kept} | own | subject)


def set_tray(in_play: InPlay, params: Params, dice: Random) -> None:
    """`kind` and `subject` start a new check. Any other field of the tray is set if it is sent."""
    tray = in_play.state.tray
    in_use = {f"use:{key}": times for key, times in tray.switches.items()}
    params = params.only_changed("offered", now=in_use)
    if "kind" in params:
        subject = {name: params.text(name) for name in ("skill", "weapon")}
        subject["key"] = params.text("subject")
        tray = _fresh(tray, open=True, kind=params.choice("kind", get_args(CheckKind)), **subject)
        if tray.kind == "crew":
            tray = changed(
                tray, difficulty=crew.crew_action(in_play, tray.key).skills.get(tray.skill, 0)
            )
    changes: dict[str, Any] = {
        n: params.number(n, 0, _LIMITS[n], 0) for n in _LIMITS if n in params
    }
    changes["range"] = params.choice("range", get_args(Range), tray.range)
    changes["zone"] = params.choice("zone", get_args(Zone), tray.zone)
    in_play.change(tray=changed(tray, **changes))
    if "open" in params and not params.flag("open"):
        in_play.change(tray=changed(in_play.state.tray, open=False))
        return
    # An unticked box sends nothing, so a form lists the switches that it `offered`.
    kept = {key: n for key, n in tray.switches.items() if key not in params.texts("offered")}
    switches = {
        switch.key: params.number(f"use:{switch.key}", 0, switch.most, kept.get(switch.key, 0))
        for switch in current_check(in_play, strict="kind" in params).switches
    }
    in_play.change(
        tray=changed(in_play.state.tray, switches={k: n for k, n in switches.items() if n})
    )


def current_check(in_play: InPlay, strict: bool = True) -> Check:
    """Unless `strict`, a tray whose weapon or ship has gone falls back to plain dice."""
    try:
        return check_for(in_play, in_play.state.tray)
    except BadInput:
        if strict:
            raise
        in_play.change(tray=Tray())
        return check_for(in_play, in_play.state.tray)


def roll(in_play: InPlay, params: Params, dice: Random) -> Outcome:
    current_check(in_play, strict="kind" not in params and in_play.state.tray.open)
    set_tray(in_play, params, dice)
    if params.flag("new_turn"):
        turns.begin_turn(in_play)
    tray, check = in_play.state.tray, current_check(in_play)
    if check.obstacle:
        raise BadInput(f"{check.label}: {check.obstacle}")
    if not check.pool.checked().size:
        raise BadInput("Add at least one die to the pool.")
    data = thrown(_unrolled(check, tray), check.pool, params, dice)
    _pay(in_play, check, tray)
    in_play.change(tray=_fresh(tray))
    return in_play.outcome(_resolved(in_play, data).rolled())


def _unrolled(check: Check, tray: Tray) -> RollData:
    action = check.action
    return RollData(
        label=check.label,
        kind=tray.kind,
        skill=check.skill.key if check.skill else "",
        working=tuple((modifier.label, modifier.described) for modifier in check.modifiers),
        attack=check.attack,
        rule=action.rule if action else "none",
        zone=tray.zone,
        success=action.success if action else "",
        extras=tuple(_extras(action)) if action else (),
    )


def _extras(action: CrewAction) -> Iterator[Spend]:
    if action.advantage and action.advantage_buys:
        times = FREELY if action.rule in ("jam", "slice", "spoof") else 1
        cost, text = action.advantage, action.advantage_buys
        yield Spend(key="extra", symbol="advantage", cost=cost, text=text, times=times)
    if action.triumph_buys:
        yield Spend(key="feat", symbol="triumph", cost=1, text=action.triumph_buys, times=FREELY)


def _pay(in_play: InPlay, check: Check, tray: Tray) -> None:
    """Everything that making the check uses up, however it turns out."""
    if check.action:
        turns.pay_for_crew_action(in_play, check.action)
    elif check.weapon:
        turns.take_action(in_play)
    for switch in check.switches:
        times = min(tray.switches.get(switch.key, 0), switch.most)
        if times and switch.held and switch.modifiers:
            turns.spend_talent(in_play, switch.held, times)
        elif times and switch.key == "destiny":
            in_play.flip_destiny()
    if tray.kind != "power":
        used = waiting_on(in_play, check)
        in_play.change(waiting=[w for w in in_play.state.waiting if w not in used])
        if any(w in used for w in in_play.party.waiting):
            in_play.change_party(waiting=[w for w in in_play.party.waiting if w not in used])
    if check.skill:
        brief = {key for key, i in in_play.build.content.of(Injury).items() if i.lasts == "check"}
        criticals = in_play.state.criticals
        in_play.change(
            criticals=[changed(c, active=False) if c.key in brief else c for c in criticals]
        )
        crew.use_up(in_play, check.action.rule if check.action else "none", check.skill.key)


def _resolved(in_play: InPlay, data: RollData) -> RollData:
    results, settled = list(_damage(data.attack, data)) if data.attack else [], False
    if data.kind == "crew":
        results += crew.results(in_play, data)
        settled = data.net.succeeded and data.rule not in ("none", "attack", "jam")
    elif data.kind == "recovery":
        healed = max(data.net.successes, 0) + in_play.stats.bonus("recovery")
        helped = "".join(f", with {t.label}" for t in in_play.stats.bonuses("recovery"))
        results.append(f"Recovered {min(healed, in_play.state.strain)} strain{helped}.")
        in_play.add_strain(-healed)
        settled = healed > 0
    return data.but(results=(*data.results, *results), settled=settled)


def _damage(attack: Attack, data: RollData) -> Iterator[str]:
    if damage := attack.damage(data.net):
        parts = [*attack.parts, ("successes", data.net.successes)]
        yield f"Damage {damage}: {' + '.join(f'{name} {amount}' for name, amount in parts)}."
        shield = "armour" if attack.vehicle else "soak"
        through = f"{attack.past_soak(data.net)} {attack.dealt_as} after {shield} {attack.soak}."
        yield through if attack.soak else f"Dealt as {attack.dealt_as}, less any {shield}."


def amended(in_play: InPlay) -> RollData:
    """The roll that an action is to amend."""
    earlier = in_play.scene.roll
    if earlier is None or "symbols" not in earlier.data:
        raise BadInput("Roll a check first.")
    return RollData.model_validate(earlier.data)


def rerolls(in_play: InPlay, data: RollData) -> list[HeldTalent]:
    if data.bought or data.settled or not data.skill:
        return []
    ready = (h for key, h in in_play.stats.talents.items() if key not in in_play.state.used)
    return [held for held in ready if held.talent.reroll and held.affects(data.skill)]


def reroll(in_play: InPlay, params: Params, dice: Random) -> Outcome:
    data, held = amended(in_play), turns.held_talent(in_play, params)
    if held not in rerolls(in_play, data):
        raise BadInput(f"{held.talent.name} cannot reroll this check now.")
    turns.spend_talent(in_play, held)
    first = f"Rerolled with {held.talent.name}. The first roll was {data.rolled().summary}."
    again = thrown(data.but(results=(first,)), Pool(*data.pool), params, dice)
    return in_play.outcome(_resolved(in_play, again).rolled(), amends=True)


def harder_hits(in_play: InPlay, data: RollData) -> list[tuple[HeldTalent, int]]:
    """Talents that can still add to this hit, with what each would add."""
    attack, found = data.attack, []
    if not attack or not attack.damage(data.net):
        return []
    for held in in_play.stats.talents.values():
        talent = held.talent
        fits = talent.hit_adds and attack.vehicle == (talent.vehicle_hit != "no")
        if fits and held.affects(data.skill) and talent.hit_adds not in data.added:
            rating = in_play.stats.ratings[talent.hit_adds]
            found.append((held, -(-rating // 2) if talent.vehicle_hit == "half" else rating))
    return found


def hit_harder(in_play: InPlay, params: Params, dice: Random) -> Outcome:
    data, held = amended(in_play), turns.held_talent(in_play, params)
    extra = next((n for one, n in harder_hits(in_play, data) if one is held), None)
    if extra is None or data.attack is None:
        raise BadInput(f"{held.talent.name} cannot add to this roll.")
    turns.spend_talent(in_play, held)
    in_play.say(f"{held.talent.name} added {extra} damage.")
    attack = data.attack.but(parts=(*data.attack.parts, (held.name, extra)))
    before = list(_damage(data.attack, data))
    results = (*_damage(attack, data), *(line for line in data.results if line not in before))
    added = (*data.added, held.talent.hit_adds)
    changes = {"attack": attack, "results": results, "added": added, "settled": True}
    return in_play.outcome(data.but(**changes).rolled(), amends=True)
