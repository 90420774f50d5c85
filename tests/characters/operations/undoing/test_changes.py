"""Fate's changes: one for each milestone, whatever waits, is undone or is corrected."""

from dataclasses import dataclass
from random import Random

import pytest

from characters.exchange.character_file import export_character
from characters.models import Character, LedgerEntry
from characters.operations import approvals, game_sessions, ledger, requests, undoing
from characters.operations.character_import import import_character
from characters.queries.audit import audit
from characters.queries.builds import load
from characters.queries.game_sessions import Award
from rulesets.core import BadInput
from rulesets.core.file import parse_character
from rulesets.core.ledger import Receipt
from rulesets.core.replay import replay
from tests.characters.exchange.archive.moving import exported, imported, leave
from tests.characters.operations.undoing.pages import correct, forecast, record
from tests.rulesets.fate.scenes import CAPTAIN, CONCEPT
from tests.world import World, build_of

SWAP = {"skill:will": 2, "skill:notice": 3}
RENAME = {"aspect:other:Never runs": 0, "aspect:other:Sometimes runs": 1}
NEW_CONCEPT = {CONCEPT: 0, "aspect:high-concept:General": 1}


@pytest.fixture
def fate(db):
    return World("fate")


@pytest.fixture
def captain(fate):
    return fate.active(CAPTAIN)


def left(character):
    return build_of(character).balances["changes"]


def undo(world, entry):
    return undoing.undo(world.access_to(entry.character, world.gm), entry.sequence)


def assert_it_travels(world, character):
    """The file replays and imports to what is stored, and the archive keeps it."""
    character = Character.objects.get(pk=character.pk)
    stored = load(character, pace=True)
    document = export_character(character)
    verdict = replay(world.game, parse_character(document))
    assert (verdict.problems, verdict.build.balances) == ([], stored.held)
    assert verdict.build.past.last_award == stored.build.past.last_award
    assert not [problem for problem, _ in verdict.warnings if problem.code == "cannot-afford"]
    twin = import_character(world.outsider, parse_character(document))
    assert export_character(twin)["history"] == document["history"]
    moved = imported(world.outsider, exported(world.campaign)).characters.get()
    assert build_of(moved).balances == stored.build.balances
    assert export_character(moved)["history"] == document["history"]
    assert audit()[1] == []


@pytest.mark.parametrize("later", [["significant"], ["significant", "minor"]])
def test_a_waiting_request_uses_the_earlier_milestones_change(fate, captain, later):
    fate.award(captain, "minor")
    request = fate.ask(captain, SWAP)
    assert left(captain) == 0
    for name in later:
        fate.award(captain, name)
    assert left(captain) == 1
    assert fate.approve(request).status == "approved"
    assert left(captain) == 1
    assert_it_travels(fate, captain)


@pytest.mark.parametrize("ending", ["declined", "withdrawn"])
def test_a_change_that_waited_past_a_milestone_lapses(fate, captain, ending):
    fate.award(captain, "minor")
    request = fate.ask(captain, SWAP)
    fate.award(captain, "significant")
    if ending == "declined":
        approvals.decline(fate.gm_access, request.pk, "Not yet.")
    else:
        requests.withdraw(fate.access_to(captain), request.pk)
    assert left(captain) == 1

    requests.reopen(fate.access_to(captain), request.pk)
    again = requests.send_basket(fate.access_to(captain), captain, note="", key="", stamp="")
    fate.approve(again)
    assert left(captain) == 0


def test_each_milestones_request_may_wait_and_be_approved_in_either_order(fate, captain):
    fate.award(captain, "minor")
    first = fate.ask(captain, SWAP)
    fate.award(captain, "minor")
    second = fate.ask(captain, RENAME)
    assert_it_travels(fate, captain)
    assert [fate.approve(one).status for one in (second, first)] == ["approved", "approved"]
    assert left(captain) == 0


def test_a_high_concept_sent_at_a_major_milestone_survives_a_minor_one(fate, captain):
    fate.award(captain, "major")
    request = fate.ask(captain, NEW_CONCEPT)
    fate.award(captain, "minor")
    assert fate.approve(request).status == "approved"


def test_undoing_an_earlier_milestone_leaves_the_later_ones_change(fate, captain):
    minor = fate.award(captain, "minor")
    fate.award(captain, "significant")
    assert "No points will move." in forecast(fate, minor)
    undo(fate, minor)
    assert left(captain) == 1


def test_a_milestone_whose_change_was_used_cannot_be_undone(fate, captain):
    minor = fate.award(captain, "minor")
    fate.buy(captain, SWAP)
    fate.award(captain, "minor")
    with pytest.raises(BadInput, match="spent or reserved"):
        undo(fate, minor)


def test_a_corrected_milestone_keeps_its_place(fate, captain):
    first = record(fate, {captain: Award(name="minor")})
    fate.buy(captain, SWAP)
    record(fate, {captain: Award(name="major")})
    correct(fate, first, captain, Award(name="significant"))
    assert build_of(captain).balances == {"skill-points": 2, "changes": 1}
    fate.buy(captain, NEW_CONCEPT)
    correct(fate, first, captain, Award(name="minor"))
    assert build_of(captain).balances == {"skill-points": 1, "changes": 0}
    assert_it_travels(fate, captain)


@pytest.mark.parametrize("at_first", ["", "minor"])
def test_a_milestone_added_to_an_old_session_brings_its_point_but_no_change(
    fate, captain, at_first
):
    first = record(fate, {captain: Award(name=at_first)})
    record(fate, {captain: Award(name="minor")})
    fate.buy(captain, SWAP)
    for name in ("", "significant", "major"):
        correct(fate, first, captain, Award(name=name))
    assert build_of(captain).balances == {"skill-points": 1, "changes": 0}
    assert build_of(captain).past.last_award == "minor"
    assert_it_travels(fate, captain)


def test_a_character_that_leaves_keeps_the_order_of_its_changes(fate, captain):
    fate.award(captain, "minor")
    request = fate.ask(captain, SWAP)
    later = fate.award(captain, "minor")
    bought = fate.approve(request).entry
    leave(fate, fate.player)
    assert left(captain) == 1
    undoing.undo(fate.access_to(captain), later.sequence)
    assert left(captain) == 0
    undoing.undo(fate.access_to(captain), bought.sequence)
    assert left(captain) == 1
    assert audit()[1] == []


def test_a_ledger_that_the_first_release_got_wrong_still_travels(fate, captain):
    minor = fate.award(captain, "minor")
    fate.buy(captain, SWAP)
    fate.award(captain, "minor")
    captain.refresh_from_db()
    taken = Receipt({"changes": -1})
    ledger.post(captain, build_of(captain), taken, LedgerEntry.Kind.REVERSAL, reverses=minor)
    assert left(captain) == 0
    assert_it_travels(fate, captain)


@dataclass(eq=False)
class Event:
    """A milestone, a change bought or asked for, or a bonus change, in the order it happened."""

    kind: str
    entry: object = None
    request: object = None
    session: object = None
    name: str = ""


def model(events):
    """The changes left, or None if some purchase had no change to use."""
    changes = 0
    for event in events:
        if event.kind == "bonus":
            changes += 1
        elif event.kind == "purchase":
            changes -= 1
        elif changes < 0:
            return None
        else:
            changes = 1
    return changes if changes >= 0 else None


class Life:
    """Does each thing to the app and to the list of standing events."""

    def __init__(self, world, character, dice):
        self.world = world
        self.character = character
        self.dice = dice
        self.events = []
        self.stunts = 0

    def pick(self, fits):
        return self.dice.choice([event for event in self.events if fits(event)] or [None])

    def attempt(self, action, events):
        if model(events) is None:
            with pytest.raises(BadInput, match=r"spent or reserved|you have 0 to spend"):
                action()
        else:
            action()
            self.events = events

    def remove(self, event, action):
        if event:
            self.attempt(action, [other for other in self.events if other is not event])

    def milestone(self):
        name = self.dice.choice(["minor", "significant"])
        session = record(self.world, {self.character: Award(name=name)})
        self.events.append(Event("milestone", session.entries.get(), session=session, name=name))

    def bonus(self):
        self.events.append(Event("bonus", self.world.award(self.character, bonus=True, changes=1)))

    def ask(self):
        self.stunts += 1
        event = Event("purchase")

        exchange = {f"stunt:custom:Old {self.stunts}": 0, f"stunt:custom:New {self.stunts}": 1}

        def send():
            event.request = self.world.ask(self.character, exchange)

        self.attempt(send, [*self.events, event])

    def approve(self):
        if event := self.pick(lambda event: event.entry is None):
            event.entry = self.world.approve(event.request).entry

    def decline(self):
        event = self.pick(lambda event: event.entry is None)
        self.remove(event, lambda: approvals.decline(self.world.gm_access, event.request.pk, "No."))

    def undo(self):
        event = self.pick(lambda event: event.entry)
        self.remove(event, lambda: undo(self.world, event.entry))

    def delete(self):
        event = self.pick(lambda event: event.session)
        self.remove(event, lambda: game_sessions.delete(self.world.gm_access, event.session.pk))

    def cancel(self):
        event = self.pick(lambda event: event.session)
        self.remove(event, lambda: correct(self.world, event.session, self.character, Award()))

    def correct(self):
        if event := self.pick(lambda event: event.session):
            event.name = {"minor": "significant", "significant": "minor"}[event.name]
            correct(self.world, event.session, self.character, Award(name=event.name))
            event.entry = event.session.entries.get(reversal=None)


@pytest.mark.parametrize("seed", range(12))
def test_the_changes_left_are_what_the_standing_history_gives(db, seed):
    world = World("fate")
    stunts = {f"stunt:custom:Old {number}": 1 for number in range(1, 46)}
    life = Life(world, world.active(CAPTAIN | stunts, as_is=True), Random(seed))
    moves = [life.milestone, life.ask, life.undo] * 4 + [life.approve] * 3
    moves += [life.correct, life.correct, life.bonus, life.decline, life.delete, life.cancel]
    for _ in range(45):
        life.dice.choice(moves)()
        points = sum(event.name == "significant" for event in life.events)
        expected = {"changes": model(life.events), "skill-points": points}
        assert build_of(life.character).balances == expected
    assert_it_travels(world, life.character)

    # The file's own reckoning agrees, with no receipts for its undoing to lean on.
    stored = Character.objects.get(pk=life.character.pk)
    document = export_character(stored)
    for step in document["history"]:
        step.pop("renewed", None)
    verdict = replay(world.game, parse_character(document))
    assert (verdict.problems, verdict.build.balances) == ([], load(stored).held)
