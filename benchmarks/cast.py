"""The characters that are measured: the demo's, and crowds and veterans made from them."""

import os
from dataclasses import dataclass, replace
from itertools import count

from django.db import connection, transaction

from benchmarks.web import Call, Reply, Visitor
from characters import access
from characters.access import CampaignAccess
from characters.models import Character, User
from characters.operations import approvals, campaigns, characters, ledger, requests
from characters.presenters.sheet import SheetPage
from characters.queries.builds import load
from characters.queries.rules_revisions import rules_of
from rulesets.core import Build
from rulesets.core.ledger import quote

# For each game: the skill whose rank is changed on the Skills step, and a roll.
SKILLS = {"d6": "dodge", "ush": "stealth", "fate": "lore", "eote": "stealth"}
ROLLS = {
    "d6": {"action": "roll", "pool": "skill:dodge"},
    "ush": {"action": "attack"},
    "fate": {"action": "roll", "skill": "skill:will"},
    "eote": {"action": "roll"},
}
# For each game: an action that changes the sheet, and one that changes it back.
CHANGES: dict[str, tuple[dict[str, object], dict[str, object]]] = {
    "d6": ({"action": "set", "wound": "wounded"}, {"action": "set", "wound": "healthy"}),
    "ush": ({"action": "damage", "amount": 1}, {"action": "heal", "amount": 1}),
    "fate": ({"action": "fate-points", "by": 1}, {"action": "fate-points", "by": -1}),
    "eote": (
        {"action": "harm", "track": "strain", "way": "add", "amount": 1},
        {"action": "harm", "track": "strain", "way": "heal", "amount": 1},
    ),
}


def model(game: str) -> Character:
    """The demo's first character of a game."""
    demo = Character.objects.filter(ruleset=game, kind="player", status="active")
    return demo.filter(owner__username="player1").earliest("created_at")


def as_created(character: Character) -> Build:
    build = load(character).build
    return replace(build, traits=build.past.created, in_play=False, play={})


def draft_like(original: Character, campaign_access: CampaignAccess, owner: User) -> Character:
    campaign = campaign_access.campaign
    with transaction.atomic():
        return characters.create_from(
            as_created(original), owner=owner, campaign=campaign, own_rules_id=campaign.rules_id
        )


def active_like(original: Character, campaign_access: CampaignAccess, owner: User) -> Character:
    character = draft_like(original, campaign_access, owner)
    asked = requests.submit_draft(access.to_character(owner, character.pk), ask_waiver=True)
    approvals.approve(
        campaign_access, asked.pk, approvals.stamp_of(asked), waive=asked.quote["problems"]
    )
    requests.mark_read(owner)
    character.refresh_from_db()
    return character


def new_table(original: Character, players: list[User]) -> CampaignAccess:
    gm = User.objects.get(username="gm")
    campaign_access = campaigns.create_campaign(gm, "Benchmark", rules_of(original.rules_id))
    for player in players:
        campaigns.join(player, campaigns.invite(campaign_access))
    return campaign_access


def ask_for_something(character: Character, campaign_access: CampaignAccess) -> None:
    """Leave a request waiting, for the first raise that the rules allow."""
    game = character.game
    name = game.named_awards[-1][0] if game.named_awards else ""
    ledger.award(
        campaign_access.to_character(character), {} if name else {game.currencies[0].key: 50}, name
    )
    build = load(character).build  # alone: sixty characters' Obligation would freeze their XP
    raises = ({trait: build.rank(trait) + 1} for trait, _ in game.grantable(build))
    wish = next(targets for targets in raises if not quote(build, targets).problems)
    assert character.owner is not None
    requests.request_advance(
        access.to_character(character.owner, character.pk), wish, ask_waiver=True
    )


def age(character: Character, campaign_access: CampaignAccess, entries: int) -> None:
    """Lengthen a ledger with awards, and with spending that leaves the sheet much as it was."""
    character_access = campaign_access.to_character(character)
    game = character.game
    currency = game.currencies[0].key
    for _ in range(entries // 2):
        if game.named_awards:
            ledger.award(character_access, {}, game.named_awards[1][0])
        else:
            ledger.award(character_access, {currency: 1})
        ledger.spend(character_access, {currency: 1})


def tab_calls(character: Character) -> dict[str, Call]:
    assert character.owner is not None
    tabs = SheetPage(access.to_character(character.owner, character.pk), "").tabs
    return {tab.key: Call(f"{character.get_absolute_url()}play/{tab.key}/") for tab in tabs}


@dataclass
class Editor:
    """An open builder that moves one skill up and down."""

    visitor: Visitor
    draft: Character

    def __post_init__(self) -> None:
        self.revision = str(self.draft.revision)
        self.turns = count()

    def next_call(self) -> Call:
        field = f"rank:skill:{SKILLS[self.draft.ruleset]}"
        data = {field: 1 + next(self.turns) % 2, "page": "bench", "revision": self.revision}
        return Call(f"{self.draft.get_absolute_url()}build/skills/", data)

    def edit(self) -> Reply:
        reply = self.visitor.ok(self.next_call())
        self.revision = reply.headers["x-revision"]
        return reply


def fill_database(original: Character, total: int) -> None:
    """Copy a character's rows, ledger and all, until there are this many characters."""
    wanted = total - Character.objects.count()
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(
            """
            CREATE TEMP TABLE copies ON COMMIT DROP AS
            SELECT gen_random_uuid() AS id, nextval('characters_ledgerentry_id_seq') AS entry,
                   nextval('characters_user_id_seq') AS owner
            FROM generate_series(1, %s)
            """,
            [max(wanted, 0)],
        )
        opening = original.entries.get(sequence=0)
        for campaign_access, where, key, changed in (
            (
                "user",
                "id",
                original.owner_id,
                {
                    "id": "copies.owner",
                    "username": "copies.id::text",
                    "folded_name": "copies.id::text",
                },
            ),
            (
                "character",
                "id",
                original.pk,
                {"id": "copies.id", "owner_id": "copies.owner", "campaign_id": "NULL"},
            ),
            ("trait", "character_id", original.pk, {}),
            ("gear", "character_id", original.pk, {}),
            (
                "ledgerentry",
                "id",
                opening.pk,
                {"id": "copies.entry", "request_id": "NULL", "campaign_id": "NULL"},
            ),
            ("ledgerline", "entry_id", opening.pk, {"entry_id": "copies.entry"}),
        ):
            name = f"characters_{campaign_access}"
            changed = {"character_id": "copies.id"} | changed
            described = connection.introspection.get_table_description(cursor, name)
            columns = [c.name for c in described if c.name != "id" or "id" in changed]
            values = ", ".join(changed.get(column, f'old."{column}"') for column in columns)
            quoted = ", ".join(f'"{column}"' for column in columns)
            cursor.execute("SET LOCAL session_replication_role = replica")  # skip key checks
            cursor.execute(
                f"INSERT INTO {name} ({quoted}) SELECT {values} FROM copies, {name} old "
                f"WHERE old.{where} = %s ORDER BY copies.entry",
                [key],
            )
    settle()


def copy_database(name: str) -> str:
    """The URL of a copy. Nobody else may be connected."""
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE DATABASE {name} TEMPLATE {connection.settings_dict['NAME']}")
    return f"{os.environ['DATABASE_URL'].rpartition('/')[0]}/{name}"


def settle() -> None:
    """Do now what PostgreSQL would otherwise do in the middle of a measurement."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
        cursor.execute("CHECKPOINT")
