"""What a sheet's tabs show: the game's own panels, and the gear and the log."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any
from uuid import UUID

from django.urls import reverse
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

from characters.access import CharacterAccess
from characters.models import Character, PlayEvent, Roll, SecretNote
from characters.models.sheet_sql import GoingsOn, LastAction, goings_on
from characters.models.sql import recent_labels
from characters.presenters.aim import Armoury
from characters.presenters.appeals import appeals_on
from characters.presenters.gear_tab import GEAR, HOLD, GearPanel, GearTab, Opened, gear_tab_of
from characters.presenters.gear_transfers import gear_news
from characters.presenters.roll_calls import calls_on_sheet
from characters.presenters.roll_tiles import RollTiles
from characters.presenters.sheet_attacks import NEWS_FOR, incoming, open_attack
from characters.presenters.sheet_fight import OthersOnDemand, SheetFight
from characters.presenters.sheet_log import LogEntry, log_entries, log_panel
from characters.queries.builds import Loaded, load, scene_of
from characters.queries.play_log import crew_log
from rulesets.core.lists import WHOLE, Window
from rulesets.core.play import Params, Scene, Tab
from rulesets.core.quotes import Currency
from rulesets.core.review import review

LOG = Tab("log", "Log", "history")


@dataclass(frozen=True)
class CurrencyBalance:
    """What a character has of one currency. Waiting requests have set aside the `reserved`."""

    currency: Currency
    free: int
    reserved: int


@dataclass(frozen=True, kw_only=True)
class Drawer:
    """A roll as the drawer shows it. `template` draws the dice from `shown`."""

    roll: Roll
    template: str
    shown: Mapping[str, Any]
    bbcode: str


def sheet_stamp(character: Character) -> str:
    """Changes whenever something that the sheet shows may have."""
    shared = "0"
    if campaign := character.campaign:
        shared = f"{campaign.play_counter}.{campaign.encounter.get('moves', 0)}"
    return f"{character.revision}.{character.play_counter}.{shared}.{character.rules_id.hex[:8]}"


@dataclass
class SheetPage:
    """One tab of a character's sheet, as one person sees it. An unknown tab means the first.

    `aimed` has the target and options of its next attack, and `tiles` are the rolls that it shows.
    `known` are sheets that this request has read already, and that have not changed since.
    `opened` is what is open on the Gear tab.
    """

    character_access: CharacterAccess
    tab_key: str
    window: Window = WHOLE
    aimed: Params = field(default_factory=Params)
    tiles: Sequence[str] = ()
    known: Mapping[UUID, Loaded] = field(default_factory=dict)
    opened: Opened = field(default_factory=Opened)

    @property
    def character(self) -> Character:
        return self.character_access.character

    @property
    def playing(self) -> bool:
        return self.character_access.edits and self.character.is_active

    @cached_property
    def loaded(self) -> Loaded:
        return self.known.get(self.character.pk) or load(self.character)

    @cached_property
    def tabs(self) -> list[Tab]:
        build = self.loaded.build
        tabs = list(build.ruleset.play.tabs(build))
        if gear := gear_tab_of(build):
            tabs.append(gear)
        return [*tabs, LOG]

    @cached_property
    def tab(self) -> Tab:
        return next((tab for tab in self.tabs if tab.key == self.tab_key), self.tabs[0])

    @property
    def shows_gear(self) -> bool:
        return self.tab is GEAR or self.tab is HOLD

    @cached_property
    def fight(self) -> SheetFight:
        return SheetFight(self.character_access, self.loaded, self.tab.party, self.known)

    @cached_property
    def scene(self) -> Scene:
        scene = scene_of(self.loaded, as_gm=self.character_access.approves)
        return replace(scene, others=OthersOnDemand(self.fight), window=self.window)

    @cached_property
    def goings_on(self) -> GoingsOn:
        return goings_on(self.character, timezone.now() - NEWS_FOR)

    def context(self) -> dict[str, Any]:
        character = self.character
        build = self.loaded.build
        template, panel = self._panel()
        playing = self.playing
        recent = self.goings_on if playing else GoingsOn()
        last_action = self._unless_secret(recent.undoable)
        newest_action = self._unless_secret(recent.newest)
        is_the_apps = self.shows_gear or self.tab is LOG
        told = last_action.attack_id if last_action else None
        calls = calls_on_sheet(self.character_access, self.scene) if recent.has_calls else []
        campaign_id = character.campaign_id if self.character_access.role else None
        return {
            "character_access": self.character_access,
            "character": character,
            "game": build.ruleset,
            "scene": self.scene,
            "subtitle": build.ruleset.subtitle(build),
            "balances": balances(self.loaded),
            "broken_rules": review(build).warnings,
            "tabs": self.tabs,
            "tab": self.tab,
            "chosen_target": self.aimed.text("target"),  # it goes along to the other tabs
            "panel_template": template,
            "panel": panel,
            "panel_paging": panel.get("paging"),  # only a panel with a long list has any
            "crew_log": SimpleLazyObject(partial(self._crew_log, panel.get("ship_id"))),
            "ship_access": self._ship_access(panel.get("ship_id")),
            "playing": playing,
            # Those who are out of play can still pass their things on.
            "takes_presses": playing or (self.shows_gear and self.character_access.edits),
            "unanswered": build.ruleset.play.unanswered(build) if is_the_apps else "",
            "last_action": last_action,
            "newest_action": newest_action,
            "handed_over": gear_news(character, newest_action, last_action),
            "stamp": sheet_stamp(character),
            "armoury": self._armoury() if playing else None,
            "roll_tiles": self._roll_tiles() if playing else None,
            "incoming": incoming(self.fight, recent.live_attacks, told) if playing else None,
            "called_rolls": calls,
            "appeals": appeals_on(self.fight.venue, character.pk) if playing else [],
            "turn": self.fight.turn if playing else None,
            "poll_every": self.fight.poll_every,
            "table_url": reverse("campaign-table", args=[campaign_id]) if campaign_id else "",
        }

    def roll_drawer(self, roll: Roll, event: PlayEvent | None) -> dict[str, Any]:
        """The drawer's context for a roll that this event made or amended."""
        is_undone = bool(event and event.undone_at)
        attack = None
        if event and event.attack_id:
            attack = open_attack(self.fight, event.attack_id, playing=self.playing)
        drawer = drawer_for(roll, self.scene if self.playing and not is_undone else None)
        return {"drawer": drawer, "open_attack": attack, "is_undone": is_undone}

    def attack_drawer(self, attack_id: int, roll_id: str = "") -> dict[str, Any] | None:
        """The drawer's context for an attack, with this roll of the sheet's or else its latest."""
        attack = open_attack(self.fight, attack_id, playing=self.playing)
        if attack is None:
            return None
        is_undone = bool(attack.card.logged.undone_at)
        rolls = [roll for roll in attack.rolls if str(roll.pk) == roll_id] or attack.rolls
        drawer = None
        if rolls:
            drawer = drawer_for(rolls[-1], self.scene if self.playing and not is_undone else None)
        return {"drawer": drawer, "open_attack": attack, "is_undone": is_undone}

    def _crew_log(self, ship_id: str | None) -> Sequence[LogEntry]:
        """For a crew member's tab about a ship. The ship's own sheet has its Log."""
        if not ship_id or self.character.is_ship or not self.playing:
            return ()
        crew = [who for who in (self.scene.id, *self.scene.others) if who != ship_id]
        return log_entries(self.character_access, crew_log(self.character_access, ship_id, crew))

    def _ship_access(self, ship_id: str | None) -> CharacterAccess | None:
        """What the viewer may do with the ship that a crew member's tab is about."""
        if ship_id not in self.scene.others:
            return None
        ships = (one.character for one in self.fight.companions)
        ship = next(one for one in ships if str(one.pk) == ship_id)
        return replace(self.character_access, character=ship)

    def _armoury(self) -> Armoury | None:
        if self.character.game.attacks is None:
            return None
        fight = self.fight
        return Armoury(lambda: fight.near.fight, fight.who, fight.plays, self.aimed)

    def _roll_tiles(self) -> RollTiles | None:
        rules = self.character.game.rolls
        if rules is None:
            return None
        labels = partial(recent_labels, self.character.pk, self.character_access.user.pk)
        return RollTiles(rules, self.scene, labels, self.tiles)

    def _panel(self) -> tuple[str, Mapping[str, Any]]:
        """The tab's template, and the panel that it draws."""
        if self.shows_gear:
            return "sheet/gear.html", self._gear()
        if self.tab is LOG:
            return "sheet/log.html", log_panel(self.character_access)
        game = self.loaded.build.ruleset
        return f"rulesets/{game.key}/{self.tab.key}.html", game.play.panel(self.scene, self.tab.key)

    def _unless_secret(self, last: LastAction | None) -> LastAction | None:
        """The action, unless it holds a roll that the GM made in secret."""
        if last is None or not last.secret:
            return last
        viewer = self.character_access
        if viewer.is_gm or last.actor_id == viewer.user.pk:
            return last
        return None

    def _gear(self) -> GearPanel:
        has_requests = self.character_access.edits and self.goings_on.has_requests
        return GearTab(self.character_access, self.scene, self.opened, has_requests).panel()


def balances(loaded: Loaded) -> list[CurrencyBalance]:
    """A ship has none: its crew pay for it."""
    if loaded.character.is_ship:
        return []
    free = loaded.build.balances
    return [
        CurrencyBalance(currency, free[currency.key], loaded.reserved.get(currency.key, 0))
        for currency in loaded.character.game.currencies
    ]


def secret_of(character: Character) -> str:
    """The secret notes, which are only for those who manage the character."""
    notes = SecretNote.objects.filter(character=character)
    return notes.values_list("text", flat=True).first() or ""


def _literal(text: str) -> str:
    """BBCode has no escape, so users' square brackets become look-alikes that open no tag."""
    return text.replace("[", "［").replace("]", "］")


def _bbcode(roll: Roll) -> str:
    heading = _literal(f"{roll.character.name_at(roll.created_at)}: {roll.label}")
    real = " (real dice)" if roll.real else ""
    return f"[b]{heading}[/b]{real}\n{_literal(roll.detail)}\n[b]{_literal(roll.summary)}[/b]"


def drawer_for(roll: Roll, scene: Scene | None) -> Drawer:
    """With a `scene`, the drawer offers the game's ways to amend the roll."""
    if "imported" in roll.data:  # what came from a file is never handed to the game
        return Drawer(
            roll=roll, template="sheet/imported_roll.html", shown={}, bbcode=_bbcode(roll)
        )
    game = roll.character.game
    return Drawer(
        roll=roll,
        template=f"rulesets/{game.key}/roll.html",
        shown=game.play.show_roll(roll.rolled, scene),
        bbcode=_bbcode(roll),
    )
