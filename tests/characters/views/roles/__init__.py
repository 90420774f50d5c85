"""Every URL against every role. Each module here holds the `ROUTES` of one subject."""

from dataclasses import dataclass, field
from functools import cached_property

from characters.operations import accounts, campaigns, play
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


@dataclass(frozen=True)
class Route:
    """`get` and `post` are the roles let in; None means that the method is not offered.

    `args` and `data` are functions of a `Stage`. Everyone else must be turned away unheard.
    """

    name: str
    args: object = lambda stage: []
    get: frozenset | None = None
    post: frozenset | None = None
    data: object = lambda stage: {}
    query: dict = field(default_factory=dict)
    api: bool = False  # visited with a personal token and JSON, not a session and a form


class Stage(World):
    """A campaign with one of each role, and a character of `owner`'s that the party may see."""

    def __init__(self):
        super().__init__()
        removed, other_gm = account("removed"), account("other-gm")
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
    def roll(self):
        params = Params({"pool": "skill:dodge"})
        return play.act(self.access_to(self.character), "roll", params).event.roll


def character(stage):
    return [stage.character.pk]


def campaign(stage):
    return [stage.campaign.pk]
