import pytest

from rulesets import get_ruleset
from rulesets.core import BadInput, ledger
from rulesets.core.importing.names import squashed
from rulesets.eote.importers.keys import stock_keys
from tests.rulesets.core.importing.samples import USH_SHEET, fari, oggdude, read, said, tag, totals


def test_an_ush_sheet_keeps_its_ranks_and_knows_a_bonus_from_a_rank():
    done = read(USH_SHEET)
    wanted = {
        "template:swordsman": 1,
        "side:jedi": 1,
        "attribute:willpower": 3,
        "stat:defence": 2,
        "force-attribute:defence": 1,
        "force-attribute:power": 5,
        "skill:lightsabre": 11,
        "skill:leadership": 2,
        "merit:contact:the Hutts": 1,
        "schtick:riposte": 1,
        "power:push-pull": 2,
        "power:leadership": 1,
    }
    assert dict(done.file.traits).items() >= wanted.items()
    assert (totals(done)["attribute:willpower"], totals(done)["derived:health"]) == (4, 60)
    assert done.file.name == "Oréna Tal"
    assert {remark.topic for remark in done.remarks} == {"default"}


def test_a_bonus_that_nothing_explains_is_reported():
    done = read(USH_SHEET.replace("1 Merit to Higher Purpose", ""))
    assert said(done, "differs") == "Willpower: the source has 4; here it is 3."


@pytest.mark.parametrize(
    ("old", "new", "trait", "rank"),
    [
        ("Sense", "Sense [Empathy, Scan]", "power:sense", 2),
        ("Sense", "Sense\n(Empathy, Scan)", "power:sense", 2),
        ("Sense", "Sense (not mastered)", "power:sense", 1),
        ("Sense", "Iron Will", "power:inner-calm", 1),
        ("Riposte", "Focused Guard", "schtick:focussed-guard", 1),
        ("Riposte", "Ka-boom", "schtick:ka-boom", 1),
        ("Riposte", "10,000 Bolts", "schtick:10000-bolts", 1),
        ("Riposte", "Spin Kick", "schtick:custom-spin-kick", 1),
        ("Force Defence: 1", "Defence: 3", "force-attribute:defence", 3),
        ("Pilot: 3", "Cookery - 3", "skill:custom-cookery", 3),
        (
            "1 Merit to Contact (the Hutts)",
            "2 Merits to Contact (Jedi Council)",
            "merit:council-contact",
            1,
        ),
    ],
)
def test_ush_lines_are_read_as_people_type_them(old, new, trait, rank):
    assert dict(read(USH_SHEET.replace(old, new)).file.traits)[trait] == rank


def test_an_ush_sheets_story_is_kept_and_not_mistaken_for_traits():
    done = read(USH_SHEET.replace("ATTRIBUTES", "Age: 31\nATTRIBUTES") + "BACKGROUND\nBalance\n")
    assert done.file.story == "Age: 31\nBalance"
    assert "power:balance" not in totals(done)


def test_fari_blocks_are_told_apart_by_their_sections():
    done = read(fari())
    assert dict(done.file.traits) == {
        "aspect:high-concept:Last of the café pilots": 1,
        "aspect:trouble:Owes everyone": 1,
        "aspect:other:My brother's keeper": 1,
        "stunt:custom:Hot Hands": 1,
        "skill:drive": 4,
        "skill:physique": 3,
        "skill:custom-academics": 2,
        "skill:shoot": 1,
        "skill:notice": 1,
    }
    assert done.file.notes == {"stunt:custom:Hot Hands": "+2 to Drive in a chase."}
    assert (done.file.play, done.file.story) == ({"fate_points": 2}, "Notes: Afraid of eels")
    assert totals(done)["derived:physical-stress"] == 4


def test_an_early_fari_file_is_read_and_its_refresh_compared():
    done = read(
        {
            "version": 2,
            "refresh": 2,
            "aspects": [{"name": "Trouble", "value": "Owes everyone"}],
            "skills": [{"name": "Will", "value": "Good"}, {"name": "Shields", "value": "1"}],
            "stunts": [{"name": "Hot Hands", "value": "Fast."}],
        }
    )
    assert dict(done.file.traits) == {
        "aspect:trouble:Owes everyone": 1,
        "skill:will": 3,
        "extra:starship": 1,
        "extra-skill:starship/shields": 1,
        "stunt:custom:Hot Hands": 1,
    }
    assert said(done, "differs") == "Refresh: the source has 2; here it is 3."


def test_an_oggdude_character_is_matched_by_its_keys():
    done = read(oggdude())
    wanted = {
        "species:wookiee": 1,
        "career:hired-gun": 1,
        "first-specialization:bodyguard": 1,
        "talent:bodyguard/r1c1": 1,
        "attribute:brawn": 5,
        "skill:brawl": 2,
        "skill:survival": 2,
        "pool:ranged-light": "ygg",
        "power:move/r1c1": 1,
        "power:move/r2c3": 1,
        "derived:wound-threshold": 20,
        "derived:strain-threshold": 11,
        "derived:soak": 7,
        "derived:obligation": 15,
    }
    assert totals(done).items() >= wanted.items()
    assert not {"talent:bodyguard/r1c2", "power:sense/r1c1"} & totals(done).keys()
    assert (done.file.name, done.file.balances) == ("Grâkka", {"xp": 15, "credits": 340})
    assert [(item.key, item.quantity) for item in done.file.gear] == [
        ("weapon:blaster-pistol", 2),
        ("", 1),
        ("armor:padded-armor", 1),
    ]
    assert "Freed from the mines." in done.file.story
    assert not said(done, "differs")


def test_an_unknown_tree_and_power_are_built_from_the_files_cells_and_can_be_advanced():
    build = read(oggdude()).verdict.build
    receipt, _ = ledger.advance(build, {"talent:oggdude-wrecker/r2c1": 1}, {})
    assert receipt.amounts == {"xp": -10}
    assert build.rank("talent:oggdude-wrecker/r5c4:brawn") == 1
    cells = build.content.find("power", "oggdude-hush").tree.cells
    assert [(c.key, c.span, c.xp) for c in cells.values()] == [("r1c1", 4, 15), ("r2c1", 1, 5)]


def test_more_xp_used_than_entered_opens_at_nothing_and_says_so():
    done = read(oggdude(Experience=tag("UsedExperience", "40")))
    assert done.file.balances["xp"] == 0
    assert "-40" in said(done, "differs")


def test_a_total_that_differs_from_oggdudes_is_shown():
    done = read(oggdude(Armor=""))
    assert said(done, "differs") == "Soak: the source has 7; here it is 5."


def test_a_talent_that_our_tree_has_elsewhere_is_still_held():
    done = read(oggdude().replace("<Key>TOUGH</Key>", "<Key>DODGE</Key>", 1))
    assert totals(done)["talent:dodge"] == 1
    assert "talent:bodyguard/r1c1" not in totals(done)


def test_every_stock_talent_and_skill_has_an_oggdude_key_and_every_key_an_entry():
    stock = get_ruleset("eote").stock
    for kind, keys in stock_keys().items():
        assert kind == "motive" or all(stock.find(kind, key) for key in keys.values()), kind
    spelt_out = {"dodge", "grit", "insight", "letsride", "resolve", "shortcut", "sidestep"}
    spelt_out |= {"swift", "trueaim", "utinni"}
    unlisted = {
        e.name for e in stock if e.kind == "talent" and e.key not in stock_keys()["talent"].values()
    }
    assert set(map(squashed, unlisted)) == spelt_out


def test_a_sheet_for_another_game_is_refused_by_a_campaign():
    with pytest.raises(BadInput, match="the campaign plays Star Wars D6"):
        read(fari(), rules=get_ruleset("d6").rules())
