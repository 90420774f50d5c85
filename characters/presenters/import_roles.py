"""What the import's preview offers to make of a sheet."""

from dataclasses import dataclass
from functools import cached_property

from characters.access import CampaignAccess, Visitor
from characters.models import Character, User
from characters.presenters.library import stat_lines
from characters.queries.advances import digest
from characters.queries.placing import Placing, Role
from characters.queries.rules_revisions import homebrew_used, rules_of
from rulesets.core import BadInput, library
from rulesets.core.encounter import Abridged, Foe
from rulesets.core.forum import sheet_blocks
from rulesets.core.importing import Conversion
from rulesets.core.importing.reading import brief

_FOR_A_CHARACTER = {
    Role.NPC: ("An NPC", "A whole sheet, in play at once. Only GMs see it."),
    Role.ADVERSARY: ("An adversary", "A stat line for your library, to use in any number."),
    Role.PREGEN: ("A character for a player", "In the party, and yours until you hand it over."),
    Role.OWN: ("My own character", "In the party."),
}
_FOR_A_SHIP = {
    Role.PARTY: ("The party’s ship", "Every member can fly and change it."),
    Role.PILOTED: ("A character’s ship", "It is within reach on their sheet."),
    Role.OWN: ("My own ship", "With no pilot."),
    Role.ADVERSARY: ("An enemy ship", "A stat line for your library, to use in any number."),
}
_GMS_PILOTS = ("A character’s or an NPC’s ship", "An NPC’s is in play at once. Only GMs see it.")
_QUOTED = 300  # characters of a story that is lost


@dataclass(frozen=True)
class StatLineCard:
    kind: str
    numbers: list[str]
    note: str
    lost: list[str]


def stat_line_card(done: Conversion, abridged: Abridged) -> StatLineCard:
    """What a reading keeps as a note is in the story, which is no part of a build."""
    foe = abridged.foe
    kind = library.kinds_by_key(done.verdict.build.rules)[foe.kind]
    lost = list(abridged.lost)
    if story := " ".join(done.file.story.split()):
        lost.insert(0, f"Its story, with all that was kept as a note: “{brief(story, _QUOTED)}”")
    if done.file.secret:
        lost.append("Its secret notes.")
    return StatLineCard(kind.label, stat_lines(kind, foe), foe.note, lost)


class Roles:
    """The roles that are open to one visitor, for one conversion and its destination."""

    def __init__(
        self, visitor: Visitor, done: Conversion, campaign_access: CampaignAccess | None
    ) -> None:
        self.visitor = visitor
        self.done = done
        self.build = done.verdict.build
        self.campaign = campaign_access.campaign if campaign_access else None
        self.is_gm = campaign_access is not None and campaign_access.is_gm

    @cached_property
    def new_homebrew(self) -> list[str]:
        """The names of the entries that the campaign's rules would gain."""
        if self.campaign is None:
            return []
        theirs = rules_of(self.campaign.rules_id).content
        return [one.name for one in homebrew_used(self.build) if not theirs.find(one.kind, one.key)]

    @property
    def waits(self) -> bool:
        """Whether it stays outside the campaign until the GM approves it."""
        file = self.done.file
        is_played = bool(file.history) or file.opening is not None
        return bool(self.campaign and not self.is_gm and (is_played or self.new_homebrew))

    @cached_property
    def abridged(self) -> Abridged | None:
        return self.build.ruleset.encounter.stat_line(self.build) if self.is_gm else None

    @property
    def stat_line(self) -> StatLineCard | None:
        return stat_line_card(self.done, self.abridged) if self.abridged else None

    def foe(self, name: str) -> Foe:
        assert self.abridged is not None
        return self.abridged.foe.model_copy(update={"name": name or self.abridged.foe.name})

    @cached_property
    def pilots(self) -> dict[str, Character]:
        """Those whose ship it could be, by id."""
        if self.build.kind != "ship" or self.waits or not isinstance(self.visitor, User):
            return {}
        found = Character.objects.filter(
            campaign=self.campaign,
            ruleset=self.build.ruleset.key,
            status__in=[Character.Status.DRAFT, Character.Status.ACTIVE],
            deleted_at=None,
            left_at=None,
        ).exclude(kind=Character.Kind.SHIP)
        if not self.is_gm:
            found = found.filter(owner=self.visitor)
        return {str(one.pk): one for one in found.order_by("name", "pk")}

    @cached_property
    def offered(self) -> dict[Role, tuple[str, str]]:
        """Each one's label and hint. It is empty if the sheet can only be the importer's own."""
        is_open = {
            Role.NPC: self.is_gm,
            Role.ADVERSARY: self.abridged is not None,
            Role.PREGEN: self.is_gm,
            Role.OWN: True,
            Role.PARTY: self.campaign is not None and not self.waits,
            Role.PILOTED: bool(self.pilots),
        }
        every = dict(_FOR_A_SHIP if self.build.kind == "ship" else _FOR_A_CHARACTER)
        if self.is_gm and Role.PILOTED in every:
            every[Role.PILOTED] = _GMS_PILOTS
        offered = {role: words for role, words in every.items() if is_open[role]}
        return offered if len(offered) > 1 else {}

    def suggested(self, wanted: str) -> str:
        """A GM has no default unless the link or the file gives one: a slip would show a secret."""
        if wanted in self.offered:
            return wanted
        if not self.is_gm:
            return next(iter(self.offered), "")
        return Role.NPC if self.build.kind == "npc" else ""

    def placing(self, role: str, pilot: str, *, at_table: bool) -> Placing:
        """Raises `BadInput` for what is not on offer."""
        if not role:
            return Placing()
        if role not in (Role.OWN, *self.offered):
            raise BadInput("It can no longer be imported as that. Choose again.")
        if role != Role.PILOTED:
            return Placing(Role(role), at_table=at_table)
        if pilot not in self.pilots:
            raise BadInput("Choose whose ship it is.")
        return Placing(Role.PILOTED, self.pilots[pilot])

    @cached_property
    def stamp(self) -> str:
        """A fingerprint of all that the preview shows of the sheet, but for its name."""
        file = self.done.file.model_dump(mode="json", exclude={"name"})
        return digest(file, repr(sheet_blocks(self.build)[1]), repr(self.stat_line))
