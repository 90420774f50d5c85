"""What a sheet's tabs show: the game's own panels, and the gear and the log."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.db.models import Q

from characters.access import CharacterAccess
from characters.models import Character, PlayEvent, Roll
from characters.models.sql import LastAction, companions, last_action
from characters.queries.builds import Loaded, load, load_many, scene_of
from rulesets.core.build import Rules, once_per_rules
from rulesets.core.gear import CREDITS, wares, wares_under
from rulesets.core.lists import WHOLE, Window
from rulesets.core.play import Scene, Tab
from rulesets.core.review import review

GEAR = Tab("gear", "Gear", "backpack")
LOG = Tab("log", "Log", "history")
LOG_LENGTH = 60


def sheet_stamp(character: Character) -> str:
    """Changes whenever something that the sheet shows may have."""
    table = character.campaign.play_counter if character.campaign else 0
    return f"{character.revision}.{character.play_counter}.{table}.{character.rules_id.hex[:8]}"


@dataclass
class SheetPage:
    character_access: CharacterAccess
    tab_key: str
    window: Window = WHOLE

    @cached_property
    def loaded(self) -> Loaded:
        return load(self.character_access.character)

    @cached_property
    def tabs(self) -> list[Tab]:
        build = self.loaded.build
        shops = build.kind != "ship" and wares(build)
        return [*build.ruleset.play.tabs(build), *([GEAR] if shops else []), LOG]

    @cached_property
    def tab(self) -> Tab:
        return next((tab for tab in self.tabs if tab.key == self.tab_key), self.tabs[0])

    @cached_property
    def scene(self) -> Scene:
        others = (
            load_many(companions(self.character_access.character)).values()
            if self.tab.party
            else ()
        )
        scene = scene_of(self.loaded, others, as_gm=self.character_access.approves)
        return replace(scene, window=self.window)

    def context(self) -> dict[str, Any]:
        character_access, build = self.character_access, self.loaded.build
        character, game = character_access.character, build.ruleset
        if self.tab is GEAR:
            template, panel = "sheet/gear.html", self._gear()
        elif self.tab is LOG:
            template, panel = "sheet/log.html", self._log()
        else:
            template = f"rulesets/{game.key}/{self.tab.key}.html"
            panel = dict(game.play.panel(self.scene, self.tab.key))
        playing = character_access.edits and character.is_active
        return {
            "character_access": character_access,
            "character": character,
            "game": game,
            "scene": self.scene,
            "subtitle": game.subtitle(build),
            "balances": balances(self.loaded),
            "broken_rules": review(build).warnings,
            "tabs": self.tabs,
            "tab": self.tab,
            "panel_template": template,
            "panel": panel,
            "playing": playing,
            "last_action": self._last_action() if playing else None,
            "stamp": sheet_stamp(character),
        }

    def _last_action(self) -> LastAction | None:
        """What Undo would take back, unless it holds a roll that the GM made in secret."""
        last, character_access = (
            last_action(self.character_access.character.pk),
            self.character_access,
        )
        hidden = (
            last
            and last.secret
            and not character_access.is_gm
            and last.actor_id != character_access.user.pk
        )
        return None if hidden else last

    def _gear(self) -> dict[str, Any]:
        build, catalogue = self.loaded.build, wares(self.loaded.build)
        lines = self.character_access.character.lines.filter(currency=CREDITS).select_related(
            "entry__character", "entry__request"
        )
        return {
            "carried": [(item, catalogue.get(item.key)) for item in build.gear],
            "wares": _for_sale(build.rules),
            "credits": build.balances.get(CREDITS, 0),
            "purse": lines.order_by("-id")[:10],
        }

    def _log(self) -> dict[str, Any]:
        character_access = self.character_access
        shown = Q(roll=None) | Q(roll__gm_only=False) | Q(roll__actor=character_access.user)
        if character_access.is_gm:  # of this campaign, and not of one that the character came from
            shown |= Q(roll__campaign=character_access.character.campaign_id)
        events = PlayEvent.objects.filter(shown, character=character_access.character)
        return {"events": events.select_related("roll", "actor").order_by("-id")[:LOG_LENGTH]}


@once_per_rules
def _for_sale(rules: Rules) -> list[tuple[str, str, str]]:
    """The catalogue as a drop-down's options."""
    options = []
    for ware in sorted(wares_under(rules).values(), key=lambda ware: ware.group):
        price = "" if ware.price is None else f" ({ware.price:,})"
        options.append((ware.key, ware.name + price, ware.group))
    return options


def balances(loaded: Loaded) -> list[dict[str, Any]]:
    if loaded.character.is_ship:
        return []
    return [
        {
            "currency": c,
            "free": loaded.build.balances[c.key],
            "reserved": loaded.reserved.get(c.key, 0),
        }
        for c in loaded.character.game.currencies
    ]


def _literal(text: str) -> str:
    """BBCode has no escape, so users' square brackets become look-alikes that open no tag."""
    return text.replace("[", "［").replace("]", "］")


def roll_context(roll: Roll, scene: Scene | None) -> dict[str, Any]:
    game, real = roll.character.game, " (real dice)" if roll.real else ""
    heading = _literal(f"{roll.character.name_at(roll.created_at)}: {roll.label}")
    detail, summary = _literal(roll.detail), _literal(roll.summary)
    as_text = "imported" in roll.data  # what came from a file is never handed to the game
    return {
        "roll": roll,
        "template": "sheet/imported_roll.html" if as_text else f"rulesets/{game.key}/roll.html",
        "shown": {} if as_text else game.play.show_roll(roll.rolled, scene),
        "bbcode": f"[b]{heading}[/b]{real}\n{detail}\n[b]{summary}[/b]",
    }
