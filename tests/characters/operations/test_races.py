"""Operations that start at the same moment, on connections of their own."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from characters.operations import approvals, characters, ledger, play, requests, undoing
from characters.queries.audit import audit
from rulesets.core import BadInput
from rulesets.core.play import Params
from tests.world import World, build_of


@pytest.fixture
def world(transactional_db):
    yield World()
    assert audit()[1] == []


def race(*runners):
    """Each runner's result, or its refusal."""
    start = Barrier(len(runners))

    def run(runner):
        try:
            connection.ensure_connection()
            start.wait()
            return runner()
        except BadInput as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(runners)) as pool:
        return list(pool.map(run, runners))


def refused(results):
    return sum(isinstance(result, BadInput) for result in results)


def test_simultaneous_approvals_of_one_request_spend_once(world):
    tessa = world.active()
    request = world.ask(tessa, {"skill:dodge": "0D+1"})
    campaign_access = world.gm_access
    stamp = approvals.stamp_of(request)
    assert not refused(race(*[lambda: approvals.approve(campaign_access, request.pk, stamp)] * 4))
    assert build_of(tessa).balances["cp"] == 2


def test_one_of_several_claims_on_the_last_points_gets_them(world):
    tessa = world.active()
    character_access = world.access_to(tessa)
    asks = [
        lambda skill=skill: requests.request_advance(character_access, {f"skill:{skill}": 1})
        for skill in ("dodge", "con", "sneak")
    ]
    assert refused(race(*asks, lambda: ledger.spend(character_access, {"cp": 3}))) == 3
    assert build_of(tessa).balances["cp"] == 2


def test_a_withdrawal_and_an_approval_cannot_both_win(world):
    tessa = world.active()
    request = world.ask(tessa, {"skill:dodge": "0D+1"})
    campaign_access = world.gm_access
    character_access = world.access_to(tessa)
    results = race(
        lambda: approvals.approve(campaign_access, request.pk, approvals.stamp_of(request)),
        lambda: requests.withdraw(character_access, request.pk),
    )
    build = build_of(tessa)
    assert refused(results) == 1
    assert (build.balances["cp"], build.rank("skill:dodge")) in [(2, 1), (5, 0)]


def test_simultaneous_undos_refund_once(world):
    tessa = world.active()
    entry = world.buy(tessa, {"skill:dodge": "0D+1"})
    gm = world.access_to(tessa, world.gm)
    race(*[lambda: undoing.undo(gm, entry.sequence)] * 3)
    assert build_of(tessa).balances["cp"] == 5


def test_everyones_taps_count_and_a_retried_one_counts_once(world):
    tessa = world.active()
    purse = build_of(tessa).balances["credits"]
    gain = Params({"way": "gain", "amount": "10"})
    accesses = [world.access_to(tessa), world.access_to(tessa, world.gm)]
    race(
        *[
            lambda s=s, k=k: play.act(s, "credits", gain, k)
            for s in accesses
            for k in (f"{s.user}", "same")
        ]
    )
    assert build_of(tessa).balances["credits"] == purse + 30


def test_of_two_who_claim_a_pregen_one_gets_it(world):
    pregen = world.active(unowned=True)
    characters.set_claim_link(world.access_to(pregen), wanted=True)
    pregen.refresh_from_db()
    claims = [lambda u=user: characters.claim(u, pregen) for user in (world.fellow, world.outsider)]
    assert refused(race(*claims)) == 1
