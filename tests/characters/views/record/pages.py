"""A party for any game, and forms sent as a browser sends them."""

import json
from uuid import uuid4

from django.urls import reverse

from characters.operations import characters, requests
from rulesets.core.file import parse_character
from rulesets.core.replay import draft_of
from tests.world import build_of, client_for


def veterans(world, *owners):
    """The demo's characters as they were created, one for each owner."""
    plan = json.loads(
        (world.game.content_folder.parent / "demo/campaigns.json").read_text("utf-8")
    )[0]
    party = []
    for owner, part in zip(owners, plan["characters"], strict=False):
        draft = draft_of(world.game, parse_character(part["file"]))
        made = characters.create_from(
            draft, owner=owner, campaign=world.campaign, own_rules_id=world.campaign.rules_id
        )
        made.as_is = True  # the demo's house rules may differ from this campaign's
        made.save()
        world.approve(requests.submit_draft(world.access_to(made)))
        made.refresh_from_db()
        party.append(made)
    return party


def points(character):
    return build_of(character).balances[character.game.currencies[0].key]


def url(world, name, *args):
    return reverse(name, args=[world.campaign.pk, *args])


def text(user, path, **query):
    response = client_for(user).get(path, query)
    assert response.status_code == 200
    return response.content.decode()


def untouched(user, path):
    """What a form sends if nothing in it is changed."""
    form = client_for(user).get(path).context["form"]
    values = {field.name: field.value() for field in form}
    filled = {name: v for name, v in values.items() if v is not None and v is not False}
    return filled | {"key": uuid4().hex}


def end_session(world, changes, without=()):
    path = url(world, "new-game-session")
    data = {k: v for k, v in untouched(world.gm, path).items() if k not in without} | changes
    return client_for(world.gm).post(path, data), data
