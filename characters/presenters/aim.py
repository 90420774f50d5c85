"""An attack that is being chosen: its targets, its options, and each weapon's pool and odds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from urllib.parse import urlencode

from rulesets.core import BadInput
from rulesets.core.attacks import Bout, Offer, Participant
from rulesets.core.encounter import Fight
from rulesets.core.participants import attack_rules, bout_between, find, offers_in, targets_of
from rulesets.core.play import Params
from rulesets.core.stat_lines import Field
from rulesets.core.traits import slug

WEAPONS_IN_VIEW = 2


@dataclass(frozen=True)
class Setting:
    """A field, and the `text` that its control holds and will send."""

    field: Field
    text: str

    @property
    def in_brief(self) -> str:
        """A few words for a closed fold, or none if it is as the game would have it."""
        option = self.field
        if self.text == _usual_text(option):
            return ""
        if option.group and option.tick and self.text:
            return f"{option.group}: {option.label}"
        if option.tick:
            return option.label if self.text else f"{option.label}: no"
        names = {str(key): name for key, name in option.options}
        return f"{option.label}: {names.get(self.text, self.text) or 'blank'}"


@dataclass(frozen=True, kw_only=True)
class Aim:
    """A `target` with no id is typed numbers. `problem` says why the options cannot be read."""

    attacker: Participant
    targets: Sequence[Participant]
    target: Participant
    settings: Sequence[Setting]
    offers: Sequence[Offer]
    problem: str = ""
    aboard: bool = False
    weapon: str = ""

    @property
    def suffix(self) -> str:
        """What tells its elements' ids from those of another such card on the page."""
        if self.weapon:
            return f"-{slug(self.weapon)}"
        return "-aboard" if self.aboard else ""

    @property
    def title(self) -> str:
        if self.weapon and self.offers:
            return self.offers[0].name
        return "Ship’s attacks" if self.aboard else "Attacks"

    @property
    def first_offers(self) -> Sequence[Offer]:
        return self.offers[:WEAPONS_IN_VIEW]

    @property
    def for_once(self) -> str:
        """The options that are put back after an attack, as a query of their usual texts."""
        options = [setting.field for setting in self.settings]
        return urlencode({one.name: _usual_text(one) for one in options if one.once})

    @property
    def folded_offers(self) -> Sequence[Offer]:
        return self.offers[WEAPONS_IN_VIEW:]

    @property
    def more(self) -> str:
        """What the closed fold says of the offers in it."""
        folded = self.folded_offers
        if not all(offer.is_attack for offer in folded):
            return f"{len(folded)} more"
        return "1 more attack" if len(folded) == 1 else f"{len(folded)} more attacks"

    @property
    def in_brief(self) -> str:
        return " · ".join(filter(None, (setting.in_brief for setting in self.settings)))


def aim_of(
    fight: Fight, attacker: str, params: Params, aboard: bool | None = None, weapon: str = ""
) -> Aim:
    """At the `target` that was asked for if it can still be attacked, or else at the first.

    `aboard` keeps to a ship's weapons, or to the others, and `weapon` to one offer.
    """

    def aimed_at(key: str) -> Aim:
        bout = replace(bout_between(fight, attacker, key), aboard=aboard, weapon=weapon)
        return _aim(bout, targets, params)

    aiming = find(fight, attacker)
    targets = targets_of(fight, aiming)
    keys = [*(one.key for one in targets), ""]
    if "target" in params and params.text("target") in keys:
        return aimed_at(params.text("target"))
    aims = []
    # A ship's guns start on a ship, and other weapons on anyone else.
    has_guns = _is_ship(aiming) if aboard is None else aboard
    by_scale = sorted(targets, key=lambda one: _is_ship(one) != has_guns)
    for key in [*(one.key for one in by_scale), ""]:
        aims.append(aimed_at(key))
        if any(not offer.refusal for offer in aims[-1].offers):
            return aims[-1]
    return next((aim for aim in aims if aim.offers), aims[0])


def _is_ship(one: Participant) -> bool:
    return one.body is not None and one.body.kind == "ship"


def _aim(bout: Bout, targets: Sequence[Participant], params: Params) -> Aim:
    """The odds are for just what the form will send."""
    options = attack_rules(bout.fight).options(bout)
    settings = [setting_of(option, params) for option in options]
    problem = ""
    try:
        offers = offers_in(bout, Params({one.field.name: one.text for one in settings}))
    except BadInput as error:
        problem = str(error)
        offers = [replace(offer, chance=None) for offer in offers_in(bout, Params())]
    offers = [offer for offer in offers if bout.aboard in (None, offer.aboard)]
    return Aim(
        attacker=bout.attacker,
        targets=targets,
        target=bout.target,
        settings=settings,
        offers=[offer for offer in offers if bout.weapon in ("", offer.key)],
        problem=problem,
        aboard=bool(bout.aboard),
        weapon=bout.weapon,
    )


def _usual_text(option: Field) -> str:
    if option.tick:
        return "1" if option.value else ""
    if option.options:
        keys = [str(key) for key, _ in option.options]
        return str(option.value) if str(option.value) in keys else keys[0]
    return "" if option.value == 0 and option.numeric else option.typed


def setting_of(option: Field, params: Params | None = None) -> Setting:
    """Typed text is kept as it is, even if it cannot be read, since it may be half typed."""
    if params is None or option.name not in params:
        return Setting(option, _usual_text(option))
    if option.tick:
        return Setting(option, "1" if params.flag(option.name) else "")
    text = params.text(option.name)
    if option.options and text not in [str(key) for key, _ in option.options]:
        return Setting(option, _usual_text(option))
    return Setting(option, text)


def hit_fields(fight: Fight, target: str) -> Sequence[Field]:
    """What to type for an attack by hand on a participant."""
    return attack_rules(fight).hit_fields(bout_between(fight, "", target))


@dataclass(frozen=True)
class HitForm:
    """An attack by hand on the participant whose key is `target`."""

    target: str
    settings: Sequence[Setting]


@dataclass(frozen=True)
class Armoury:
    """What the sheet `who` attacks with, and how it takes a hit by hand.

    Its `fight` is made only if a tab asks. `aimed` has the target and options that were chosen.
    """

    fight: Callable[[], Fight]
    who: str
    plays: Callable[[str], bool]
    aimed: Params = field(default_factory=Params)

    def aim(self, *, aboard: bool = False, part: str = "", weapon: str = "") -> Aim | None:
        attacker = _key(self.who, part)
        if not self._can_fight(attacker):
            return None
        aim = aim_of(self.fight(), attacker, self.aimed, aboard, weapon)
        if aim.offers or aim_of(self.fight(), attacker, Params(), aboard, weapon).offers:
            return aim
        return None

    def hit_form(self, *, target: str = "", part: str = "") -> HitForm | None:
        who = target or self.who
        key = _key(who, part)
        if not (self._can_fight(key) and self.plays(who)):
            return None
        return HitForm(key, [setting_of(one) for one in hit_fields(self.fight(), key)])

    def _can_fight(self, key: str) -> bool:
        try:
            find(self.fight(), key)
        except BadInput:
            return False
        return True


def _key(who: str, part: str) -> str:
    return f"{who}/{part}" if part else who
