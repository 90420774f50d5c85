import json
import re
from dataclasses import replace
from html import unescape

import pytest

from characters.models import Character
from characters.operations import characters, rules
from characters.queries.rules_revisions import rules_of
from characters.views import imports
from tests.characters.views.importing.pages import PAGE, Page, pasted
from tests.rulesets.core.importing.samples import STAT_BLOCK, fari, oggdude
from tests.world import World, account, build_of

pytestmark = pytest.mark.django_db

PLAIN = STAT_BLOCK.replace("lucky chance cube, ", "").replace("Type: Smuggler\n", "")
NOTED = STAT_BLOCK + "Notes:\nSlippery 6D+1\nSaved up 30\n"
MISSPELT = PLAIN.replace("dodge", "doge")
UNDERSTOOD = "Everything was understood"


def test_the_source_is_shown_whole_with_each_parts_standing_in_words():
    text = NOTED.replace("dodge", "doge")
    page = pasted(text)
    source = page.text.partition("what it really is.</p>")[2].partition("</section>")[0]
    shown = "".join(re.findall("<span>(.*?)</span>", source))
    assert "".join(unescape(shown).split()) == "".join(text.split())
    captions = dict(re.findall("<span>([^<]*)</span> <small>(.*?) ·", source))
    standings = [captions[words] for words in ("Con 4D", "doge 4D+2", "Slippery 6D+1")]
    assert standings == ["Read", "Guess", "Left over"]


def test_questions_and_defaults_come_before_guesses():
    text = NOTED.replace("Character Points: 12\n", "").replace("dodge", "doge")
    titles = re.findall("<h2>(.*?)</h2>", pasted(text).text)
    assert titles[:2] == ["Numbers that were not used", "Not given, so a default was used"]
    assert "Guessed" in titles[2:]


def test_only_a_source_that_was_read_whole_is_called_understood():
    assert UNDERSTOOD in pasted(PLAIN).text
    for source in (NOTED, MISSPELT, json.dumps(fari()), oggdude()):
        assert UNDERSTOOD not in pasted(source).text


def test_a_guess_stays_a_guess_until_its_match_is_accepted():
    redrawn = pasted(MISSPELT).press("do", "preview")
    assert redrawn.part("doge").standing == "guessed"
    assert UNDERSTOOD not in redrawn.text
    accepted = redrawn.press("do", "match")
    assert UNDERSTOOD in accepted.text
    assert accepted.press("unmatch", "skill:doge").part("doge").standing == "guessed"


def test_changes_add_up_and_each_can_be_taken_back():
    page = pasted(NOTED.replace("Con 4D", "Sabacc 4D"))
    page = page.press("do", "preview", name="Bold", **{"match:skill:sabacc": "skill:gambling"})
    page = page.reassign("Slippery", "skill", "skill:sneak").reassign("Saved up", "cp")
    assert all(said in page.sheet for said in ("Gambling 4D", "Sneak 6D+1"))
    page = page.press("unassign", page.part("Slippery").id)
    assert "Sneak" not in page.sheet
    page.confirm()
    build = build_of(Character.objects.get())
    assert (build.name, build.balances["cp"]) == ("Bold", 30)
    assert (build.rank("skill:gambling"), build.rank("skill:sneak")) == (3, 0)


def test_a_match_outlasts_its_parts_being_left_out_and_taken_back():
    page = pasted(STAT_BLOCK.replace("Con 4D", "Sabacc 4D"))
    page = page.reassign("Sabacc", "nothing", **{"match:skill:sabacc": "skill:gambling"})
    assert "Gambling" not in page.sheet
    assert "Gambling 4D" in page.press("unassign", page.part("Sabacc").id).sheet


def test_the_name_follows_a_reassignment_unless_it_was_typed():
    page = pasted(NOTED)
    assert page.reassign("Saved up", "name").form.fields["name"] == ["Saved up 30"]
    assert page.reassign("Saved up", "name", name="Kit").form.fields["name"] == ["Kit"]


def test_a_choice_that_does_not_fit_is_refused_in_the_open_part_and_keeps_the_earlier_one():
    page = pasted(NOTED).reassign("Saved up", "cp").reassign("Saved up", "specialization")
    dialog = page.text.partition('<dialog id="part"')[2]
    assert dialog.startswith(' aria-labelledby="part-title" open')
    assert "Pick the skill that it is a specialization of." in dialog
    assert page.part("Saved up").assignment.choice == "cp"


def test_a_list_of_skills_is_searched_with_no_scripts():
    page = pasted(NOTED)
    page = page.press("open", page.part("Slippery").id)
    found = page.press("do", "find", **{"find.skill": "snea"})
    options = found.text.partition('name="entry:specialization"')[2].partition("</select>")[0]
    assert re.findall('value="(skill:.*?)"', options) == ["skill:sneak"]
    assert found.form.fields["part"] == [page.part("Slippery").id]


def test_a_sheet_that_is_not_the_one_shown_is_drawn_again_and_not_imported():
    page = pasted(STAT_BLOCK.replace("Con 4D", "Sabacc 4D"))
    again = page.confirm(**{"match:skill:sabacc": "skill:gambling"})
    assert "nothing was imported" in again.text
    assert not Character.objects.exists()
    again.confirm()
    assert build_of(Character.objects.get()).rank("skill:gambling") == 3


def test_house_rules_that_change_the_sheet_meanwhile_stop_the_import():
    world = World()
    page = pasted(STAT_BLOCK, world.player, world.campaign)
    options = dict(rules_of(world.campaign.rules_id).options) | {"starting_cp": 9}
    rules.revise(world.gm_access, world.game.rules(options), "", world.campaign.rules_id)
    assert "nothing was imported" in page.confirm().text
    assert not Character.objects.exists()


def test_back_to_an_earlier_drawing_of_the_same_sheet_imports_nothing_more():
    first = pasted(STAT_BLOCK, account("ana"))
    first.press("do", "preview").confirm()
    assert "not done a second time" in first.confirm().text
    character = Character.objects.get()
    characters.delete(World().access_to(character))
    assert "and deleted it" in first.confirm(key="another").text


def test_a_long_text_has_one_form_for_its_parts_and_a_short_report():
    page = pasted(STAT_BLOCK + "Notes:\n" + "".join(f"Debt {n}\n" for n in range(400)))
    assert page.text.count('name="assign" value="note"') == 1
    assert "350 more are marked in the text." in page.text


def test_taps_in_a_preview_do_not_use_up_the_limit_on_previews(monkeypatch):
    monkeypatch.setattr(imports, "READINGS", replace(imports.READINGS, most=1))
    monkeypatch.setattr(imports, "REDRAWS", replace(imports.REDRAWS, most=3))
    page = pasted(NOTED).reassign("Saved up", "cp").press("do", "preview")
    assert page.reply.status_code == 200
    assert page.press("do", "preview").reply.status_code == 429


@pytest.mark.parametrize(
    "odd",
    [
        {"assign": "cp", "part": "1-2"},
        {"assign": "luck", "part": "0-12"},
        {"assigned:9-9": ""},
        {"open": "nowhere"},
        {"take": "7"},
        {"role": "npc", "do": "import"},
        {"name": "x" * 200, "do": "import"},
    ],
    ids=str,
)
def test_an_odd_press_gets_a_page_that_still_has_the_text(odd):
    page = pasted(NOTED)
    after = Page(page.client, page.client.post(PAGE, page.form.fields | odd))
    assert (after.reply.status_code, "Slippery 6D+1" in after.text) == (200, True)
    assert not Character.objects.exists()
