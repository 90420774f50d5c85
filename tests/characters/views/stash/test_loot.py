"""What a GM hands out, and what is taken from the fallen."""

import pytest
from django.urls import reverse

from characters.models import Campaign
from characters.models.encounter import tabletop_of
from characters.operations import characters, encounter, looting, transfers
from characters.operations.looting import Haul
from characters.queries.holders import stash_of
from rulesets.core import BadInput
from rulesets.core.gear.moves import STASH
from tests.characters.views.rules.homebrew_forms import fields_of
from tests.characters.views.stash.crew import MEDPAC, Crew, id_of, said
from tests.world import build_of, client_for

RIFLE = "Blaster rifle"
ARMOUR = "Stormtrooper armor"


def enlist(crew, name="Stormtrooper", copies=1):
    (model,) = [
        one for one in crew.game.encounter.adversaries(crew.game.rules()) if one.name == name
    ]
    crew.move("add-adversary", adversary=model.id, copies=copies)


def fell(crew, foe="1"):
    crew.move("edit-foe", foe=foe, level=5)


def end(crew):
    crew.move("group", name=crew.game.encounter.closing)


def form_of(crew, **query):
    path = crew.address("loot-fallen", **query)
    return path, fields_of(client_for(crew.gm).get(path))


def loot(crew, target, *ticked, form=None, **more):
    path, fields = form or form_of(crew)
    ticks = {f"take:{one}": "on" for one in ticked}
    return client_for(crew.gm).post(path, fields | ticks | {"target": id_of(target)} | more)


def test_a_ware_is_handed_out_and_the_search_and_the_receiver_are_kept(crew):
    path = crew.address("campaign-loot", **{"find.gear": "medp"})
    assert "Comlink" not in crew.words_at(crew.gm, path)
    reply = crew.post(crew.gm, path, ware="gear:medpac", quantity=3, target=crew.brin)
    assert said(reply) == ["Brin gained 3 × Medpac."]
    assert reply.url.startswith(f"{path}&to={crew.brin.pk}#")
    assert crew.has(crew.brin) == ({"Medpac": 3}, 0)
    gone = crew.post(crew.gm, path, ware="gear:nothing", quantity=1, target=STASH)
    assert gone.context["form"].non_field_errors() == ["That item is not in the catalogue."]


def test_an_item_is_handed_out_by_name_or_with_its_own_numbers(crew):
    client = client_for(crew.gm)
    path = crew.address("loot-item")
    client.post(path, fields_of(client.get(path)) | {"name": "Idol", "target": STASH, "do": "save"})
    assert crew.has() == ({"Idol": 1}, 0)
    chosen = {"base": "weapon:blaster-pistol", "target": id_of(crew.ansa)}
    redrawn = fields_of(client.post(path, fields_of(client.get(path)) | chosen))
    (damage,) = [name for name in redrawn if name.endswith("damage")]
    client.post(path, redrawn | {damage: "4D+2", "do": "save"})
    (pistol,) = build_of(crew.ansa).gear
    assert (pistol.name, list(pistol.own)) == ("Blaster pistol", ["damage"])


def test_new_credits_are_split_and_a_changed_form_after_back_is_questioned(crew):
    among = [id_of(crew.ansa), id_of(crew.brin), STASH]
    form = {"key": "one page", "total": 1001, "among": among, "odd": "first"}
    reply = client_for(crew.gm).post(crew.address("loot-credits"), form)
    assert said(reply)[0].endswith("1,001 credits split 3 ways, with the odd 2 to Ansa and Brin.")
    again = client_for(crew.gm).post(crew.address("loot-credits"), form | {"total": 900})
    assert "already split a sum" in again.text
    assert [crew.has(one)[1] for one in (crew.ansa, crew.brin, STASH)] == [334, 334, 333]


def test_only_a_gm_is_offered_loot_and_only_on_a_row_that_is_down(crew):
    enlist(crew, copies=2)
    fell(crew)
    gms = crew.watch().markup()
    assert "Loot Stormtrooper 1" in gms and "Loot Stormtrooper 2" not in gms
    assert "loot" not in crew.watch(crew.player).markup().lower()
    assert "Stormtrooper 2" not in crew.read(crew.gm, "loot-fallen")
    with pytest.raises(BadInput, match="no longer among the fallen"):
        looting.loot(crew.gm_access, [Haul("2", {RIFLE: 1})], STASH)


def test_each_thing_is_taken_once_and_again_after_an_undo(crew):
    enlist(crew)
    fell(crew)
    other_tab = form_of(crew)
    reply = loot(crew, crew.ansa, f"1:{RIFLE}", **{"credits:1": "40"})
    assert said(reply) == [f"Ansa gained 1 × {RIFLE} and 40 credits. Taken from Stormtrooper."]
    assert "has been taken since" in loot(crew, crew.brin, f"1:{RIFLE}", form=other_tab).text
    with pytest.raises(BadInput, match=f"Stormtrooper has no {RIFLE} left"):
        looting.loot(crew.gm_access, [Haul("1", {ARMOUR: 1, RIFLE: 1})], STASH)
    transfers.undo(crew.venue(), crew.latest.pk)
    loot(crew, crew.brin, f"1:{RIFLE}", form=other_tab)
    assert (crew.has(crew.ansa), crew.has(crew.brin)) == (({}, 0), ({RIFLE: 1}, 0))


def test_what_was_not_taken_is_still_there_after_end_and_players_do_not_see_it(crew):
    enlist(crew, copies=4)
    crew.move("start")
    for foe in "123":
        fell(crew, foe)
    loot(crew, crew.ansa, f"1:{RIFLE}")
    crew.move("remove-foe", foe="2")
    end(crew)
    assert "Stormtrooper 4 Was still standing" in crew.read(crew.gm, "loot-fallen")
    assert ARMOUR not in crew.read(crew.player) + crew.watch(crew.player).text()
    reply = loot(crew, STASH, everything="1")
    goods = f"3 × {ARMOUR} and 2 × {RIFLE}"
    assert said(reply) == [f"Taken from 3 enemies, for the party’s stash: {goods}."]
    loot(crew, STASH, f"4:{RIFLE}")
    assert crew.has() == ({ARMOUR: 3, RIFLE: 3}, 0)


def test_a_form_that_was_opened_before_end_still_works(crew):
    enlist(crew)
    crew.move("start")
    fell(crew)
    form = form_of(crew)
    end(crew)
    enlist(crew, "Thug")
    fell(crew, "2")
    loot(crew, STASH, form=form, everything="1")
    assert crew.has() == ({RIFLE: 1, ARMOUR: 1}, 0)


def test_undoing_end_and_ending_again_gives_no_second_set(crew):
    enlist(crew)
    crew.move("start")
    fell(crew)
    end(crew)
    loot(crew, STASH, f"1:{RIFLE}")
    encounter.undo_move(crew.gm_access, tabletop_of(Campaign.objects.get()).moves)
    end(crew)
    loot(crew, STASH, everything="1")
    assert crew.has() == ({RIFLE: 1, ARMOUR: 1}, 0)


def test_the_fallen_of_three_encounters_are_kept(crew):
    for foe in "1234":
        enlist(crew)
        crew.move("start")
        fell(crew, foe)
        end(crew)
    assert [one["foe"]["id"] for one in stash_of(crew.campaign).fallen] == ["2", "3", "4"]
    page = client_for(crew.gm).get(crew.address("loot-fallen")).context["fallen"]
    assert [body.foe.id for body in page.bodies] == ["4"]
    _, earliest = form_of(crew, fight=page.fights[-1].number)
    assert f"count:2:{RIFLE}" in earliest


def test_a_group_leaves_a_set_for_each_member_which_can_be_shared_out(db):
    crew = Crew("ush")
    enlist(crew, "Thugs")
    crew.move("edit-foe", foe="1", down=4)
    count = "count:1:Heavy Blaster"
    loot(crew, crew.ansa, "1:Heavy Blaster", **{count: 1})
    assert (
        "has only 3 × Heavy Blaster left" in loot(crew, STASH, "1:Heavy Blaster", **{count: 4}).text
    )
    loot(crew, STASH, everything="1")
    assert (crew.has(crew.ansa)[0], crew.has()[0]) == ({"Heavy Blaster": 1}, {"Heavy Blaster": 3})


def test_an_npc_is_looted_of_its_own_gear_and_credits(crew):
    greedo = crew.npc("Greedo")
    crew.stock(greedo, MEDPAC, credits=70)
    crew.move("add-npc", npc=greedo.pk)
    characters.set_status(crew.access_to(greedo), "dead")
    too_much = loot(crew, crew.ansa, **{f"credits:{greedo.pk}": 71})
    assert "Greedo has only 70 credits" in too_much.text
    reply = loot(crew, crew.ansa, everything="1")
    assert said(reply) == ["Ansa took 1 × Medpac and 70 credits from Greedo."]
    assert (crew.has(greedo), crew.has(crew.ansa)) == (({}, 0), ({"Medpac": 1}, 70))
    history = crew.words_at(crew.player, reverse("history", args=[crew.ansa.pk]))
    assert "Ansa took 1 × Medpac and 70 credits from Greedo." in history
