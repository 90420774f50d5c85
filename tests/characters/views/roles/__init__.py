"""Every URL against every role. Each module here holds the `ROUTES` of one subject."""

from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property

from django.core.files.uploadedfile import SimpleUploadedFile

from characters.operations import accounts, campaigns, characters, play
from rulesets.core.play import Params
from tests.world import World, account

ROLES = ("anonymous", "guest", "owner", "fellow", "gm", "other_gm", "removed")
EVERYONE = frozenset(ROLES)
SESSIONS = EVERYONE - {"anonymous"}
ACCOUNTS = SESSIONS - {"guest"}
MEMBERS = frozenset({"owner", "fellow", "gm"})
EDITORS = frozenset({"owner", "gm"})
GM = frozenset({"gm"})
OWNER = frozenset({"owner"})
REMOVED = frozenset({"removed"})


@dataclass(frozen=True)
class Route:
    """`get` and `post` are the roles let in; None means that the method is not offered.

    `args` and `data` are functions of a `Stage`. With them, a role that is let in must succeed, and
    everyone else must be turned away with nothing written.
    """

    name: str
    args: object = lambda stage: []
    _: KW_ONLY
    get: frozenset | None = None
    post: frozenset | None = None
    data: object = lambda stage: {}
    query: object = field(default_factory=dict)  # or a function of a `Stage`
    told_no: frozenset = frozenset()  # roles whose POST is turned away by a message, not a status
    api: bool = False  # visited with a personal token and JSON, not a session and a form
    fills_form: bool = False  # `data` is typed into the form that a GET shows
    leads_to_form: bool = False  # a GET redirects to the address that takes the POST
    answers_with_page: bool = False  # a POST that succeeds does not redirect
    writes: bool = True  # a POST that succeeds writes to the database, whoever sends it

    def query_on(self, stage):
        return self.query(stage) if callable(self.query) else self.query


class Stage(World):
    """A campaign with one of each role, and a character of `owner`'s that the party may see."""

    def __init__(self):
        super().__init__()
        removed = account("removed")
        other_gm = account("other-gm")
        campaigns.join(removed, self.invitation)
        campaigns.remove_member(self.gm_access, removed.pk)
        campaigns.create_campaign(other_gm, "Elsewhere", self.game.rules())
        self.users = {
            "anonymous": None,
            "guest": accounts.create_guest(),
            "owner": self.player,
            "fellow": self.fellow,
            "gm": self.gm,
            "other_gm": other_gm,
            "removed": removed,
        }
        self.character = self.active()

    @cached_property
    def request(self):
        return self.ask(self.character, {"skill:dodge": "0D+1"})

    @cached_property
    def solo(self):
        return characters.create(self.player, self.game)

    @cached_property
    def roll(self):
        params = Params({"pool": "skill:dodge"})
        return play.act(self.access_to(self.character), "roll", params).event.roll


def character(stage):
    return [stage.character.pk]


def campaign(stage):
    return [stage.campaign.pk]


def upload(name, content):
    return SimpleUploadedFile(name, content)
