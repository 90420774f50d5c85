"""The rows of the table: one for each combatant, in groups."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.core.paginator import Page, Paginator

from characters.models import Character
from characters.presenters.gm_screen import Screen, Turn
from characters.presenters.party import own_first
from rulesets.core import Value
from rulesets.core.attacks import Attack, id_of
from rulesets.core.encounter import SIDES, Foe, Side
from rulesets.core.play import Glance
from rulesets.core.turn_order import may_act

PER_PAGE = 12
PIPS = 5
FIGURES = 3
FROM_A_PRIVATE_SHEET = "This comes from a sheet that is private."


@dataclass(frozen=True, kw_only=True)
class Row:
    """A sheet, a part of one, or a stat line. Without a `glance`, its numbers are not told."""

    key: str
    name: str
    subtitle: str = ""
    glance: Glance | None = None
    vigour: float = 0
    down: bool = False
    notes: Sequence[str] = ()
    figures: Sequence[Value] = ()
    waits: str = ""

    @property
    def pips(self) -> int:
        """All are lit only at full health, and none only for one who is down."""
        if self.vigour >= 1:
            return PIPS
        return max(min(round(self.vigour * PIPS), PIPS - 1), 0 if self.down else 1)


@dataclass
class Member:
    """A sheet or a stat line at the table, whose `rows` are its own and then its parts'.

    `foe` is its entry in the encounter, which an NPC's ship has not. One that is `brief` is only
    named: it is private, or on another page of a large party.
    """

    roster: "Roster"
    who: str
    side: Side
    foe: Foe | None = None
    hidden: bool = False
    brief: bool = False
    turn: Turn | None = None  # where each has a place of their own

    @property
    def screen(self) -> Screen:
        return self.roster.screen

    @property
    def id(self) -> str:
        return f"row-{self.who}"

    @property
    def character(self) -> Character | None:
        return self.screen.characters.get(self.who)

    @property
    def opens(self) -> bool:
        """Whether the viewer may open its sheet."""
        return self.character is not None and self.screen.access_to(self.who).views

    @property
    def is_known(self) -> bool:
        """As `LoadedFight.knows`."""
        if self.screen.is_gm:
            return True
        return self.opens if self.side == "party" else self.screen.encounter.numbers_shown

    @property
    def is_played(self) -> bool:
        """As `LoadedFight.plays`."""
        if self.screen.is_gm:
            return True
        return self.side == "party" and self.screen.access_to(self.who).edits

    @property
    def attacks_here(self) -> bool:
        """Whether its row has Attack. A GM attacks for the party from the menu."""
        if not (self.screen.has_attacks and self.is_played):
            return False
        if self.screen.is_gm:
            return self.side == "foes"
        return not self.screen.characters[self.who].is_ship  # its gunners fire its weapons

    @property
    def has_loot(self) -> bool:
        """Whether a GM could take anything from it, once it is down."""
        game = self.screen.campaign.game
        if not (self.screen.is_gm and self.foe and game.has_gear):
            return False
        if game.has_credits or not self.foe.kind:
            return True
        return bool(game.gear.spoils(self.screen.rules, self.foe))

    @property
    def absent(self) -> bool:
        return self.who in self.screen.encounter.absent

    @property
    def done(self) -> bool:
        return self.who in self.screen.encounter.done

    @property
    def may_finish(self) -> bool:
        """Whether it is a player's character whose turn it is."""
        if self.side != "party" or self.character is None or self.character.is_ship:
            return False
        return may_act(self.screen.fight_among([self.who]).fight, self.who)

    @cached_property
    def reads(self) -> list[str]:
        """The sheets that its numbers are worked out from. A ship's come from its crew too."""
        character = self.character
        if character is None or self.brief:
            return []
        if not character.is_ship:
            return [self.who]
        crew = [self.who, str(character.parent_id), *self.screen.party]
        return [who for who in crew if who in self.screen.characters]

    @cached_property
    def stamp(self) -> str:
        screen = self.screen
        sheets = [screen.versions[who] for who in self.reads]
        waits = [pair for pair in self.roster.waits.items() if id_of(pair[0]) == self.who]
        marks = (self.hidden, self.brief, self.done, self.turn, waits)
        foe = self.foe.model_dump_json() if self.foe else ""
        return screen.stamps.of(self.who, self.roster.setting, sheets, foe, marks)

    @cached_property
    def rows(self) -> list[Row]:
        if self.brief:
            waits = self.roster.waits.get(self.who, "")
            return [Row(key=self.who, name=str(self.character), waits=waits)]
        if self.foe and self.foe.kind:
            return [self._stat_line(self.foe)]
        return list(self._sheet())

    def _row(
        self,
        key: str,
        name: str,
        subtitle: str,
        health: tuple[Glance, float],
        figures: Sequence[Value],
        notes: Sequence[str] = (),
    ) -> Row:
        glance, vigour = health
        down = glance.tone == "down"
        waits = self.roster.waits.get(key, "")
        if not self.is_known:
            return Row(key=key, name=name, down=down, waits=waits)
        return Row(
            key=key,
            name=name,
            subtitle=subtitle,
            glance=glance,
            vigour=vigour,
            down=down,
            notes=notes,
            figures=figures[:FIGURES],
            waits=waits,
        )

    def _stat_line(self, foe: Foe) -> Row:
        game = self.screen.game
        figures = game.figures(self.screen.fight_among(()).fight, foe, foe.id)
        subtitle = foe.model
        if foe.name.startswith(subtitle):
            subtitle = self.roster.kind_labels[foe.kind]
        return self._row(foe.id, foe.name, subtitle, game.condition(foe), figures)

    def _without_private(self, figures: Sequence[Value]) -> Sequence[Value]:
        """A ship's number is withheld if it comes from a sheet that the viewer may not read."""
        readable = [who for who in self.reads if who not in self.roster.private]
        if len(readable) == len(self.reads):
            return figures
        fight = self.screen.fight_among(readable).fight
        public = self.screen.game.figures(fight, fight.builds[self.who], self.who)
        return [
            one if one in public else Value("", one.label, "?", notes=(FROM_A_PRIVATE_SHEET,))
            for one in figures
        ]

    def _sheet(self) -> Iterator[Row]:
        game = self.screen.game
        fight = self.screen.fight_among(self.reads).fight
        build = fight.builds[self.who]
        ruleset = build.ruleset
        standing = game.standing(build)
        glance = fight.glance(build)
        health = (replace(glance, health=standing.health or glance.health), standing.vigour)
        figures = self._without_private(game.figures(fight, build, self.who))
        subtitle = ruleset.subtitle(build)
        yield self._row(self.who, build.name, subtitle, health, figures, standing.notes)
        for part in ruleset.attacks.parts(build) if ruleset.attacks else ():
            health = (part.glance, part.vigour)
            key = f"{self.who}/{part.key}"
            yield self._row(key, part.name, f"With {build.name}", health, part.figures)


@dataclass(frozen=True)
class Group:
    key: str
    title: str
    members: Sequence[Member]
    note: str = ""
    acting: bool = False


@dataclass
class Roster:
    """`asked_page` is the page that is asked for, of a party too large to show whole."""

    screen: Screen
    asked_page: str = ""

    @cached_property
    def kind_labels(self) -> dict[str, str]:
        return {kind.key: kind.label for kind in self.screen.game.kinds(self.screen.rules)}

    @cached_property
    def setting(self) -> str:
        """What every row depends on."""
        screen = self.screen
        encounter = screen.encounter
        shared = screen.campaign.shared_play
        fight = (encounter.own, encounter.round, encounter.absent)
        return screen.stamps.of(screen.rights, shared, fight)

    @cached_property
    def waits(self) -> dict[str, str]:
        """What each attacker is waiting for, by key."""
        attacks = (logged.attack for logged in self.screen.waiting)
        return {
            attack.attacker: self._waiting_for(attack)
            for attack in attacks
            if self.screen.is_gm or not attack.secret
        }

    def _waiting_for(self, attack: Attack) -> str:
        if attack.waits_for in self.screen.party:
            return f"Waits for {self.screen.characters[attack.waits_for]}"
        return "Waits for the GM"

    @cached_property
    def page(self) -> Page[str]:
        """The ids of the party's sheets that are shown in full."""
        screen = self.screen
        party = [screen.characters[who] for who in screen.party if screen.access_to(who).views]
        party.sort(key=lambda character: character.is_ship)
        party = own_first(party, screen.venue.user, PER_PAGE)
        return Paginator([str(one.pk) for one in party], PER_PAGE).get_page(self.asked_page)

    @cached_property
    def private(self) -> list[str]:
        """The players' characters who keep their sheets from this person."""
        screen = self.screen
        players = [who for who in screen.party if not screen.characters[who].is_ship]
        return [who for who in players if not screen.access_to(who).views]

    @cached_property
    def foes(self) -> list[Member]:
        """The enemies that the viewer may know of, each followed by its ships."""
        screen = self.screen
        found = []
        for foe in screen.encounter.foes:
            has_left = not foe.kind and foe.id not in screen.characters
            if has_left or (foe.hidden and not screen.is_gm):
                continue
            found.append(Member(self, foe.id, "foes", foe, foe.hidden))
            if not foe.kind:
                found += [Member(self, ship, "foes", None, foe.hidden) for ship in self._ships(foe)]
        return found

    def _ships(self, foe: Foe) -> list[str]:
        return [who for who, one in self.screen.characters.items() if str(one.parent_id) == foe.id]

    def find(self, key: str) -> tuple[Member, Row] | None:
        """The row with this key, on whichever page it is, if the viewer may see it."""
        who = id_of(key)
        members = [member for member in self.foes if member.who == who]
        if who in self.screen.party and self.screen.access_to(who).views:
            members = [Member(self, who, "party")]
        return next(((one, row) for one in members for row in one.rows if row.key == key), None)

    @cached_property
    def groups(self) -> list[Group]:
        screen = self.screen
        party = [Member(self, who, "party") for who in self.page]
        in_view = [member for member in self.foes if not member.hidden]
        if screen.encounter.round and not (screen.game.by_side or screen.game.slots):
            groups = self._in_order([*party, *in_view])
        else:
            groups = self._by_side(party, in_view)
        unseen = [member for member in self.foes if member.hidden]
        groups.append(Group("unseen", "Waiting unseen", unseen, "Players know nothing of these"))
        members = [member for group in groups for member in group.members]
        changed = [member for member in members if not screen.stamps.is_held(member.stamp)]
        screen.sheets(who for member in changed for who in member.reads)
        return [group for group in groups if group.members]

    def _by_side(self, party: list[Member], foes: list[Member]) -> list[Group]:
        screen = self.screen
        if screen.encounter.round:
            fighting = [who for who in self.private if who in screen.names]
            party += [Member(self, who, "party", brief=True) for who in fighting]
        members = {"party": party, "foes": foes}
        if not (screen.game.by_side and screen.order):
            acting = screen.acting.side if screen.acting else ""
            return [
                Group(side, title, members[side], acting=side == acting)
                for side, title in SIDES.items()
            ]
        groups = []
        has_acted = screen.acting is not None
        for turn in screen.order:
            has_acted = has_acted and not turn.acting
            note = f"Initiative {turn.score}" if turn.score else ""
            if has_acted:
                note = f"{note} · has acted".removeprefix(" · ")
            groups.append(Group(turn.side, turn.name, members[turn.side], note, turn.acting))
        return groups

    def _in_order(self, members: list[Member]) -> list[Group]:
        """Everyone who has a place is listed, and whoever acts is shown in full."""
        unplaced = {member.who: member for member in members}
        placed = []
        for turn in self.screen.order:
            member = unplaced.pop(turn.who, None)
            if member is None:
                brief = turn.who in self.private or not turn.acting
                member = Member(self, turn.who, "party", brief=brief)
            member.turn = turn
            placed.append(member)
        return [
            Group("order", "Order of play", placed),
            Group("others", "Also here", list(unplaced.values())),
        ]
