"""An item's numbers change in its history, and wait for the GM where the policy says so."""

import pytest

from characters.exchange.character_file import export_character
from characters.models import AdvanceRequest, Notice
from characters.operations import (
    approvals,
    campaigns,
    characters,
    editing,
    giving,
    item_undo,
    items,
    play,
    requests,
)
from characters.operations.character_import import import_character
from characters.presenters.approval_queue import (
    approvable_together,
    cards_for,
    marked_gear,
    waiting_count,
)
from characters.queries.audit import audit
from characters.queries.builds import load
from characters.queries.edit_words import name_of_edit
from characters.queries.fights import venue_of
from characters.queries.item_requests import waiting_changes
from rulesets.core import BadInput, Item
from rulesets.core.file import CharacterFile
from rulesets.core.gear import gear_cost
from rulesets.core.gear.cards import in_brief
from rulesets.core.gear.changes import ItemChange
from rulesets.core.gear.own_numbers import base_of, with_numbers
from tests.jobs import do_jobs
from tests.rulesets.eote.gear import kit
from tests.world import World, build_of

HEAVY = "Heavy blaster pistol"
GEAR = [
    {"key": "weapon:heavy-blaster-pistol", "name": HEAVY},
    {"key": "weapon:blaster-pistol", "name": "Blaster pistol", "quantity": 3},
    {"name": "Flask"},
]


class Rake:
    """A player's character with a heavy pistol, three plain ones and a flask."""

    def __init__(self, world, character=None):
        self.world = world
        self.character = character or world.active(name="Rake", as_is=True, gear=GEAR)

    @property
    def gear(self):
        return {item.name: item for item in build_of(self.character).gear}

    def change(self, item, numbers=None, base=None, **fields):
        stack = self.gear[item] if item else None
        new = (stack or Item(name="New")).but(**fields)
        if numbers is not None or base is not None:
            base = base_of(new) if base is None else base
            new = with_numbers(build_of(self.character).rules, new, base, numbers or {})
        return ItemChange(before=stack, after=new)

    def save(self, item, numbers=None, *, user=None, key="", replaces=None, **fields):
        access = self.world.access_to(self.character, user)
        change = self.change(item, numbers, **fields)
        return items.save_item(access, change, key=key, replaces=replaces)

    def allow(self, policy="legal", kinds=()):
        campaigns.set_policy(self.world.gm_access, policy, 10, kinds)

    @property
    def history(self):
        entries = self.character.entries.filter(kind="gear").order_by("sequence")
        return list(entries.values_list("reason", flat=True))

    def undo_on_sheet(self):
        play.undo_action(self.world.access_to(self.character), play.last_action(self.character).pk)

    def take_back(self):
        self.character.refresh_from_db()
        entry = self.character.entries.filter(kind="gear", transfer=None).latest("sequence")
        return item_undo.take_back(entry, load(self.character))

    def give_away(self, name, quantity=1):
        kira = self.world.active(name="Kira", as_is=True, owner=self.world.fellow)
        venue = venue_of(self.world.access_to(self.character))
        giving.give(venue, str(self.character.pk), str(kira.pk), item=name, quantity=quantity)


@pytest.fixture
def rake(world):
    yield Rake(world)
    assert audit()[1] == []


def test_new_numbers_are_in_the_history_and_the_log_and_undo_takes_them_back(rake):
    rake.allow()
    before = rake.gear
    rake.save(HEAVY, {"damage": "5D+1"}, key="tap")
    assert rake.gear[HEAVY].own == {"damage": "5D+1"}
    assert rake.history == ["Heavy blaster pistol: Damage 5D → 5D+1"]
    assert rake.character.events.get().note == "Heavy blaster pistol: Damage 5D → 5D+1."
    rake.undo_on_sheet()
    assert rake.gear == before
    assert rake.character.entries.latest("sequence").kind == "reversal"


def test_a_player_cannot_undo_numbers_that_the_gm_has_set(rake):
    rake.save(HEAVY, {"damage": "3D"}, user=rake.world.gm)
    assert play.last_action(rake.character) is None
    rake.take_back()
    assert rake.gear[HEAVY].own == {}


def test_a_name_or_a_note_changes_at_once_with_no_entry(rake):
    saved = rake.save(HEAVY, name="Lucky", note="Won at cards.")
    assert saved.request is None
    assert rake.gear["Lucky"].note == "Won at cards."
    assert rake.history == []


def test_saving_an_item_as_it_is_writes_nothing(rake):
    rake.save(HEAVY, {"damage": "5d"})
    assert not rake.character.events.exists()
    assert not waiting_changes(rake.character)


def test_one_of_a_stack_becomes_a_stack_of_its_own_and_rejoins_with_the_listed_numbers(rake):
    rake.allow()
    assert rake.save("Blaster pistol", {"damage": "4D+2"}, quantity=1).name == "Blaster pistol #2"
    assert rake.gear["Blaster pistol"].quantity == 2
    rake.save("Blaster pistol #2", {})
    assert rake.gear["Blaster pistol"].quantity == 3
    assert rake.history == [
        "Blaster pistol #2: Damage 4D → 4D+2",
        "Blaster pistol: Damage 4D+2 → 4D",
    ]


def test_a_repeat_with_the_same_key_changes_nothing_more(rake):
    rake.allow()
    for _ in range(2):
        rake.save("Blaster pistol", {"damage": "4D+2"}, quantity=1, key="tap")
    assert rake.gear["Blaster pistol"].quantity == 2


def test_a_name_that_something_else_has_is_refused(rake):
    with pytest.raises(BadInput, match="Rake already has something called Flask"):
        rake.save(HEAVY, name="Flask")


def test_a_change_to_a_stack_that_has_changed_since_it_was_read_is_refused(rake):
    stale = rake.change(HEAVY, name="Lucky")
    rake.save(HEAVY, note="Scratched.")
    with pytest.raises(BadInput, match="has just changed"):
        items.save_item(rake.world.access_to(rake.character), stale)


@pytest.mark.parametrize(
    ("policy", "kinds", "by_gm", "waits"),
    [
        ("by-hand", [], False, True),
        ("by-hand", [], True, False),
        ("legal", [], False, False),
        ("cheap", ["skill"], False, False),
        ("legal", ["gear"], False, True),
    ],
)
def test_the_policy_says_whether_numbers_wait(rake, policy, kinds, by_gm, waits):
    rake.allow(policy, kinds)
    saved = rake.save(HEAVY, {"damage": "6D"}, user=rake.world.gm if by_gm else None)
    assert (saved.request is not None) == waits
    assert rake.gear[HEAVY].own == ({} if waits else {"damage": "6D"})


def test_outside_a_campaign_numbers_change_at_once(rake):
    campaigns.remove_member(rake.world.gm_access, rake.world.player.pk)
    assert rake.save(HEAVY, {"damage": "6D"}).request is None
    assert rake.gear[HEAVY].own == {"damage": "6D"}


def test_a_player_is_told_when_the_gm_changes_their_numbers(rake):
    rake.save(HEAVY, {"damage": "4D"}, user=rake.world.gm)
    assert "Damage 5D → 4D" in Notice.objects.get(user=rake.world.player).text


def test_an_approval_keeps_a_name_and_a_note_that_came_while_it_waited(rake):
    asked = rake.save(HEAVY, {"damage": "5D+1"}, name="Lucky").request
    assert rake.gear["Lucky"].own == {}
    assert waiting_count(rake.world.gm) == 1
    rake.save("Lucky", name="Luckier", note="Filed sights.")
    assert rake.world.approve(asked).status == "approved"
    assert rake.gear["Luckier"].own == {"damage": "5D+1"}
    assert rake.gear["Luckier"].note == "Filed sights."
    assert asked.entry.reason == "Luckier: Damage 5D → 5D+1"


def test_the_name_of_the_entry_that_it_is_to_become_waits_with_the_numbers(rake):
    saved = rake.save(HEAVY, base="weapon:blaster-rifle", name="Blaster rifle", note="Swapped.")
    assert saved.name == HEAVY
    assert rake.gear[HEAVY].note == "Swapped."
    rake.world.approve(saved.request)
    assert rake.gear["Blaster rifle"].key == "weapon:blaster-rifle"
    assert HEAVY not in rake.gear


def test_a_new_item_waits_if_it_has_numbers_and_a_keepsake_does_not(rake):
    asked = rake.save("", {"damage": "3D"}, base="weapon", name="Spanner").request
    rake.save("", name="Dice")
    assert "Dice" in rake.gear
    assert "Spanner" not in rake.gear
    rake.world.approve(asked)
    assert rake.gear["Spanner"].own["damage"] == "3D"
    assert rake.history[0].startswith("Added Spanner: Damage 3D; ")


def test_a_second_change_replaces_the_first_and_the_same_change_keeps_it(rake):
    first = rake.save(HEAVY, {"damage": "5D+1"}).request
    assert rake.save(HEAVY, {"damage": "5D+1"}).request == first
    second = rake.save(HEAVY, {"damage": "5D+2"}).request
    assert [one.request for one in waiting_changes(rake.character)] == [second]
    with pytest.raises(BadInput, match="already withdrawn"):
        rake.world.approve(first)


def test_putting_the_old_numbers_back_withdraws_the_request_that_was_being_revised(rake):
    asked = rake.save(HEAVY, {"damage": "5D+1"}).request
    assert rake.save(HEAVY, {}, replaces=asked.pk).withdrew
    assert not waiting_changes(rake.character)


def test_declining_or_withdrawing_leaves_the_numbers(rake):
    before = rake.gear
    approvals.decline(rake.world.gm_access, rake.save(HEAVY, {"damage": "9D"}).request.pk, "No.")
    asked = rake.save(HEAVY, {"damage": "8D"}).request
    requests.withdraw(rake.world.access_to(rake.character), asked.pk)
    assert rake.gear == before
    with pytest.raises(BadInput, match="Only an advance"):
        requests.reopen(rake.world.access_to(rake.character), asked.pk)


def test_a_request_for_an_item_that_has_gone_is_sent_back(rake):
    asked = rake.save(HEAVY, {"damage": "5D+1"}).request
    rake.give_away(HEAVY)
    assert cards_for([asked])[0].moved == "Rake no longer has Heavy blaster pistol."
    decided = rake.world.approve(asked)
    assert (decided.status, decided.answer) == ("returned", f"Rake no longer has {HEAVY}.")


def test_a_request_for_more_than_are_left_is_sent_back(rake):
    asked = rake.save("Blaster pistol", {"damage": "5D"}).request
    rake.give_away("Blaster pistol")
    assert rake.world.approve(asked).answer == "Rake now has only 2 × Blaster pistol."


def test_a_request_for_an_item_whose_numbers_have_changed_is_sent_back(rake):
    rake.save(HEAVY, {"damage": "4D"}, user=rake.world.gm)
    asked = rake.save(HEAVY, {"damage": "4D+1"}).request
    rake.take_back()
    assert rake.world.approve(asked).answer == f"{HEAVY} has changed since this was sent."


def test_gear_requests_can_be_approved_together(rake):
    asked = [rake.save(name, {"ammo": 9}).request for name in (HEAVY, "Blaster pistol")]
    assert len(approvable_together(cards_for(asked))) == 2


def test_the_gm_is_mailed_what_would_change(rake, settings, mailoutbox):
    settings.EMAIL_ENABLED = True
    gm = rake.world.gm
    type(gm).objects.filter(pk=gm.pk).update(
        email="gm@example.com", wants_email=True, email_confirmed=True
    )
    rake.save(HEAVY, {"damage": "5D+1"})
    do_jobs()
    assert "asks for: Heavy blaster pistol: Damage 5D → 5D+1." in mailoutbox[0].body


def test_retiring_withdraws_what_waits(rake):
    rake.save(HEAVY, {"damage": "5D+1"})
    characters.set_status(rake.world.access_to(rake.character), "retired")
    assert AdvanceRequest.objects.get(kind="gear").status == "withdrawn"


def test_taking_back_finds_an_item_under_a_new_name_and_leaves_that_name(rake):
    rake.allow()
    rake.save(HEAVY, {"damage": "9D"})
    rake.save(HEAVY, name="Nothing to see")
    assert rake.take_back() == "Nothing to see: Damage 9D → 5D."
    assert rake.gear["Nothing to see"].is_plain


def test_taking_back_rejoins_a_stack_and_removes_a_new_item(rake):
    rake.allow()
    before = rake.gear
    rake.save("Blaster pistol", {"damage": "5D"}, quantity=1, name="Lucky")
    rake.take_back()
    rake.save("", {"physical": "2D"}, base="armour", name="Plate")
    rake.take_back()
    assert rake.gear == before


def test_nothing_is_taken_back_once_the_item_has_gone(rake):
    rake.allow()
    rake.save(HEAVY, {"damage": "9D"})
    rake.give_away(HEAVY)
    with pytest.raises(BadInput, match="no longer has Heavy blaster pistol"):
        rake.take_back()


def test_a_character_whose_numbers_changed_survives_its_file(rake):
    rake.world.approve(rake.save(HEAVY, {"damage": "5D+1"}).request)
    rake.character.refresh_from_db()
    file = CharacterFile.model_validate(export_character(rake.character, secrets=True))
    assert build_of(import_character(rake.world.player, file, None)).gear[0].own["damage"] == "5D+1"


def test_the_card_of_a_new_character_lists_its_marked_gear(world):
    tuned = GEAR[0] | {"name": "Lucky", "own": {"damage": "6D"}}
    draft = world.draft(as_is=True, gear=[tuned, GEAR[1]])
    (card,) = cards_for([requests.submit_draft(world.access_to(draft))])
    assert card.marked_gear == ["Lucky (Heavy blaster pistol): Damage 5D → 6D"]


def test_a_weapon_in_hand_that_becomes_a_keepsake_is_no_longer_in_hand(db):
    world = World("ush")
    knife = {"name": "Knife", "kind": "weapon", "own": {"damage": 3}}
    held = world.active({}, as_is=True, gear=[knife], play={"weapon": "own~1"})
    rake = Rake(world, held)
    rake.allow()
    rake.save("Knife", base="")
    assert build_of(held).play["weapon"] != "own~1"
    rake.undo_on_sheet()
    assert build_of(held).play["weapon"] == "own~1"


def test_a_draft_pays_for_its_items_and_the_builders_undo_takes_them_back(world):
    rake = Rake(world, world.draft())
    rake.save("", {"damage": "3D"}, base="weapon", name="Spanner", price=40, quantity=2)
    assert gear_cost(build_of(rake.character)) == 80
    rake.save("Spanner", base="weapon:heavy-blaster-pistol")
    assert gear_cost(build_of(rake.character)) == 1500
    editing.edit_draft(world.access_to(rake.character), [("undo", "")])
    assert gear_cost(build_of(rake.character)) == 80
    assert not rake.character.requests.exists()


def test_a_drafts_item_cannot_slip_into_a_cheaper_stack(world):
    rake = Rake(world, world.draft(gear=[{"name": "Flask"}]))
    with pytest.raises(BadInput, match="at another price"):
        rake.save("", name="Flask", price=5)


def test_new_armour_is_worn_as_bought_armour_is_and_a_new_weapon_is_not(rake):
    rake.allow()
    rake.save("", {"physical": "2D"}, base="armour", name="Coat")
    rake.save("Flask", {"energy": "1D"}, base="armour")
    rake.save("", {}, base="weapon", name="Spear")
    assert [name for name, item in rake.gear.items() if item.equipped] == ["Flask", "Coat"]


def test_the_gm_is_shown_attachments_and_what_their_mods_come_to():
    barrel = kit.fitting(kit.BARREL, "damage")
    build = kit.owner(kit.item("weapon:blaster-rifle", barrel))
    assert in_brief(build.gear[0]) == "Blaster Rifle (Augmented Spin Barrel)"
    (line,) = marked_gear(build)
    assert line.startswith("Blaster Rifle: Damage 11")


def test_the_builders_undo_names_the_fitting_of_an_attachment():
    loose = kit.owner(kit.item("weapon:blaster-rifle"), kit.item(kit.BARREL))
    fitted = kit.owner(kit.item("weapon:blaster-rifle", kit.BARREL))
    field = f"fit|{kit.BARREL}|Blaster Rifle"
    assert name_of_edit(loose, fitted, field, "1") == "Fit Augmented Spin Barrel"
    assert name_of_edit(fitted, loose, field, "0") == "Take off Augmented Spin Barrel"
