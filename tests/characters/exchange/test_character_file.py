"""A character exported, imported and exported again is the same character."""

import json
from dataclasses import replace
from random import Random

import jsonschema
import pytest

from characters.exchange.character_file import as_bytes, export_character
from characters.models import AdvanceRequest, Character
from characters.operations import characters, ledger, requests, rules, undoing
from characters.operations.character_import import import_character
from characters.presenters.approval_queue import cards_for
from characters.queries.audit import audit
from rulesets.core import BadInput
from rulesets.core.file import CharacterFile, parse_character, read_character
from rulesets.core.replay import replay
from rulesets.core.review import all_values
from tests.games import games_with_demos
from tests.world import SMUGGLER, World, build_of, client_for

DEMO = [
    pytest.param(game.key, plan.get("options"), part["file"], id=part["file"]["name"])
    for game in games_with_demos()
    for plan in json.loads(
        (game.content_folder.parent / "demo/campaigns.json").read_text(encoding="utf-8")
    )
    for part in plan["characters"]
]


def again(user, character):
    document = export_character(Character.objects.get(pk=character.pk), secrets=True)
    return document, import_character(user, read_character(as_bytes(document)))


def live_at_random(world, character, dice):
    """Awards, purchases, grants, spending and undoing, many of which the rules refuse."""
    gm = world.access_to(character, world.gm)
    game = world.game
    for _ in range(25):
        build = build_of(character)
        open_to = [trait for trait, _ in game.grantable(build) if not trait.endswith(":")]
        trait = dice.choice([*build.traits, *build.traits, *open_to[:40]])
        raised = {trait: build.rank(trait) + 1}
        points = {game.currencies[0].key: dice.randint(1, 30)}
        try:
            match dice.choice(["award", "award", "buy", "buy", "buy", "grant", "spend", "undo"]):
                case "award" if game.named_awards:
                    ledger.award(gm, {}, dice.choice(game.named_awards)[0])
                case "award":
                    ledger.award(gm, points, bonus=dice.random() < 0.3, reason="Né à Ossik")
                case "buy":
                    requests.request_advance(gm, raised, ask_waiver=dice.random() < 0.2)
                case "grant":
                    ledger.grant(gm, raised, reason="A gift")
                case "spend":
                    ledger.spend(gm, {game.currencies[0].key: 1})
                case "undo":
                    undoing.undo(gm, dice.randrange(character.entries.count()))
        except BadInput:
            pass


@pytest.mark.django_db
@pytest.mark.parametrize(("game", "options", "file"), DEMO)
def test_a_random_life_survives_the_round_trip(game, options, file):
    world = World(game, options)
    kept = {
        key: file[key] for key in ("name", "kind", "gear", "notes", "play", "as_is") if key in file
    }
    character = world.active(file["traits"], **kept)
    live_at_random(world, character, Random(file["name"]))

    document, twin = again(world.outsider, character)

    jsonschema.validate(document, CharacterFile.model_json_schema())
    original = build_of(character)
    copy = build_of(twin)
    assert (copy.traits, copy.balances, copy.past) == (
        original.traits,
        original.balances,
        original.past,
    )
    assert all_values(replace(copy, party=original.party)) == all_values(original)
    assert export_character(twin, secrets=True) == document
    assert [
        step for _, step in replay(world.game, parse_character(document)).problems if step
    ] == []
    assert audit()[1] == []


def test_a_changed_house_rule_is_a_step_of_the_history(world):
    character = world.active()
    world.buy(character, {"skill:dodge": "0D+1"})
    changed = world.game.rules({"skill_dice": 1})
    rules.revise_campaign(world.gm_access, changed, "", world.gm_access.campaign.rules_id)

    document, twin = again(world.outsider, character)

    assert document["options"]["skill_dice"] == 7
    assert document["history"][1] == {"options": {"skill_dice": 1}}
    assert replay(world.game, parse_character(document)).legal
    assert build_of(twin).rules.options.skill_dice == 1


def test_a_draft_comes_back_as_a_draft(world):
    _, twin = again(world.outsider, world.draft())
    assert twin.is_draft
    assert build_of(twin).rank("skill:blaster") == 6


def test_an_imported_history_reaches_a_campaign_only_through_the_queue(world):
    traits = SMUGGLER | {"attribute:strength": "4D"}
    history = [{"award": {"cp": 99}}]
    file = parse_character({"format": 1, "ruleset": "d6", "traits": traits, "history": history})
    campaign_access = replace(world.gm_access, user=world.player, role="player")

    character = import_character(world.player, file, campaign_access)

    assert character.campaign is None
    assert all(entry.imported for entry in character.entries.all())
    (card,) = cards_for(AdvanceRequest.objects.filter(status="pending"))
    told = " ".join(warning.message for warning in card.warnings)
    assert "Waived before" in told and "comes from a file" in told
    world.approve(card.request)
    assert world.campaign.characters.get() == character


def test_homebrew_travels_with_the_character_that_uses_it(world):
    def skill(key):
        return {"kind": "skill", "entry": {"key": key, "name": key, "attribute": "knowledge"}}

    document = {"format": 1, "ruleset": "d6", "traits": SMUGGLER | {"skill:hb-sabacc": "1D"}}
    file = parse_character(document | {"homebrew": [skill("hb-sabacc"), skill("hb-unused")]})

    character = import_character(world.gm, file, world.gm_access)

    assert [one["entry"]["key"] for one in export_character(character)["homebrew"]] == ["hb-sabacc"]
    assert character.campaign == world.campaign
    assert world.buy(character, {"skill:hb-sabacc": "1D+1"}).lines.last().amount == -3


def test_a_history_with_a_refused_step_creates_nothing(world):
    history = [{"advance": {"attribute:strength": "3D+1"}}]
    file = parse_character({"format": 1, "ruleset": "d6", "traits": SMUGGLER, "history": history})
    with pytest.raises(BadInput, match=r"Step 0 .* costs 30 CP"):
        import_character(world.player, file)
    assert not Character.objects.exists()


def test_only_the_owner_and_the_gm_export_secret_notes(world):
    character = world.active()
    characters.describe(world.access_to(character), 'Tessa "../Vané"\r\n', "", "I am a spy")
    url = f"{character.get_absolute_url()}export/json/"
    replies = {user: client_for(user).get(url) for user in (world.player, world.gm, world.fellow)}
    assert [b"I am a spy" in reply.content for reply in replies.values()] == [True, True, False]
    assert replies[world.gm]["Content-Disposition"] == 'attachment; filename="tessa-vane.json"'
