import json
import random
import re
from dataclasses import replace

import pytest
from markdown_it import MarkdownIt

from rulesets import get_ruleset
from rulesets.core import BadInput, Build, Item
from rulesets.core.file import parse_character
from rulesets.core.forum import STYLES, sheet_text
from rulesets.core.gear import stacks
from rulesets.core.replay import replay
from rulesets.core.review import all_values
from rulesets.core.traits import split
from tests.games import games_with_demos
from tests.rulesets.core.importing.samples import STAT_BLOCK, USH_SHEET, fari, oggdude, read, totals
from tests.rulesets.making import draft

GAMES = [game.key for game in games_with_demos()]
AWKWARD = [
    "[url=http://evil.example]x[/url] [b]",
    "**bold** _it_ `code` ![i](http://evil.example) <b>&amp; # | \\",
    'rifle, carbine: 5D (the "good" one)',
    "- DEXTERITY 9D. Move: 3",
    "{Ωμέγα} Жук",
    "1. Strength: 4",
    "plain words",
]
# How a character came by its numbers, which a sheet does not show.
UNSEEN = ("career-rank", "specialization-rank", "species-rank", "species-option", "trade", "base")


def shown(build):
    values = all_values(build).items()
    hidden = (*UNSEEN, "stat:major-milestones")
    return {key: value.shown for key, value in values if not key.startswith(hidden)}


def demo(key):
    game = get_ruleset(key)
    path = game.content_folder.parent / "demo/campaigns.json"
    for table in json.loads(path.read_text(encoding="utf-8")):
        for held in table["characters"]:
            yield replay(game, parse_character({"options": table["options"]} | held["file"])).build


def entries(game, kind):
    return [entry for entry in game.stock if entry.kind == kind]


def some(game, kind, dice, most, high=1):
    chosen = dice.sample(entries(game, kind), dice.randint(0, most))
    return {entry.id: dice.randint(1, high) for entry in chosen}


def one(game, kind, dice):
    return {dice.choice(entries(game, kind)).id: 1}


def d6_traits(game, dice):
    traits = {entry.id: dice.randint(3, 14) for entry in entries(game, "attribute")}
    traits |= one(game, "species", dice) | some(game, "template", dice, 1)
    traits |= some(game, "skill", dice, 25, 12) | some(game, "advanced-skill", dice, 3, 9)
    for skill in some(game, "skill", dice, 3):
        traits[f"specialization:{split(skill).key}:{dice.choice(AWKWARD)}"] = dice.randint(1, 9)
    classic = {"stat:force-sensitive": 1} | some(game, "classic-power", dice, 9)
    tafs = {"force-attribute:fortitude": 4, "force-attribute:grace": 3, "force-skill:melding": 2}
    systems = [
        {},
        {"force-attribute:force": dice.randint(3, 9)} | some(game, "power", dice, 9, 6),
        classic | {"force-skill:control": 5, "force-skill:alter": 3},
        classic | tafs,
    ]
    return traits | dice.choice(systems) | {"stat:move": dice.randint(0, 2)}


def ush_traits(game, dice):
    traits = {entry.id: dice.randint(1, 5) for entry in entries(game, "attribute")}
    traits |= one(game, "template", dice) | one(game, "side", dice) | some(game, "ship", dice, 1)
    traits |= some(game, "skill", dice, 9, 5) | some(game, "schtick", dice, 12)
    traits |= some(game, "power", dice, 12, 2) | some(game, "force-attribute", dice, 3, 9)
    for merit in dice.sample(entries(game, "merit"), 4):
        traits[merit.id + (f":{dice.choice(AWKWARD)}" if merit.prompt else "")] = 1
    return traits


def fate_traits(game, dice):
    extra = dice.choice(entries(game, "extra"))
    slots = ["aspect:high-concept", "aspect:trouble", "aspect:other", f"extra-aspect:{extra.key}"]
    traits = {f"{slot}:{dice.choice(AWKWARD)}": 1 for slot in slots} | {extra.id: 1}
    traits |= some(game, "skill", dice, 12, 6)
    traits |= {
        s.id: dice.randint(0, 7) for s in entries(game, "extra-skill") if s.extra == extra.key
    }
    for stunt in dice.sample(entries(game, "stunt"), 3):
        asked = f":{dice.choice(AWKWARD)}" if stunt.asks else ""
        traits[stunt.id + asked] = 1 + stunt.repeatable
    own = dice.choice([*AWKWARD, "Sorcery"])
    return traits | {f"stunt:custom:{own}": 1, f"stunt-bonus:shoot:{own}": dice.randint(0, 1)}


def eote_traits(game, dice):
    traits = {entry.id: dice.randint(2, 5) for entry in entries(game, "attribute")}
    traits |= one(game, "species", dice) | one(game, "career", dice)
    traits |= some(game, "skill", dice, 12, 5) | some(game, "talent", dice, 2)
    for place, tree in enumerate(dice.sample(entries(game, "specialization"), 2)):
        traits[f"{'' if place else 'first-'}specialization:{tree.key}"] = 1
        for cell in dice.sample(list(tree.tree.cells.values()), 10):
            choice = {"dedication": ":cunning", "well-rounded": ":cool,lore"}.get(cell.talent, "")
            traits[f"talent:{tree.key}/{cell.key}{choice}"] = 1
    power = dice.choice(entries(game, "power"))
    traits |= {f"power:{power.key}/{cell}": 1 for cell in dice.sample(list(power.tree.cells), 4)}
    return traits | {f"obligation:debt:{dice.choice(AWKWARD)}": dice.randint(5, 30)}


def random_build(key, dice):
    game = get_ruleset(key)
    make = {"d6": d6_traits, "ush": ush_traits, "fate": fate_traits, "eote": eote_traits}[key]
    wares = game.catalogue(game.rules())
    gear = [
        Item(key=w.key, name=w.name, quantity=dice.randint(1, 3), equipped=dice.random() < 0.5)
        for w in dice.sample(wares, min(len(wares), 5))
    ]
    keepsake = Item(name=dice.choice([*AWKWARD, "Laminate"]), note=dice.choice(AWKWARD))
    gear, _ = stacks.put(tuple(gear), keepsake)
    balances = {currency.key: dice.randint(0, 5000) for currency in game.currencies}
    build = Build(game.rules(), dice.choice(AWKWARD), gear=gear, as_is=True, balances=balances)
    build = build.with_ranks(make(game, dice))
    if key != "ush":
        return build
    active = build.keys("schtick")[:3]
    play = {"weapon": dice.choice(entries(game, "weapon")).key, "active": active}
    play |= {
        "tapped": active[:1],
        "armour_rating": dice.randint(0, 2),
        "damage": dice.randint(0, 40),
    }
    return replace(build, play=play)


def assert_comes_back(build, style):
    done = read(sheet_text(build, style))
    back = done.verdict.build
    assert shown(back) == shown(build)
    assert (back.name, back.kind, done.remarks) == (build.name, build.kind, ())
    assert back.balances == dict.fromkeys(back.balances, 0) | dict(build.balances)
    assert [(i.key, i.name, i.quantity) for i in back.gear] == [
        (i.key, i.name, i.quantity) for i in build.gear
    ]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("key", GAMES)
def test_pasting_our_text_back_gives_the_same_totals(key, style):
    dice = random.Random(key + style)
    for build in [*demo(key), *(random_build(key, dice) for _ in range(15))]:
        assert_comes_back(build, style)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    ("key", "traits"),
    [
        ("d6", {"ship:custom": 1, "ship-system:hull": "4D", "ship-damage:weapon:Gun: 2": "5D"}),
        ("eote", {entries(get_ruleset("eote"), kind)[0].id: 1 for kind in ("ship", "ship-weapon")}),
    ],
)
def test_a_ship_comes_back_as_a_ship(key, traits, style):
    build = draft(key, traits, kind="ship")
    assert not build.unknown
    assert_comes_back(build, style)


@pytest.mark.parametrize(
    "source",
    [STAT_BLOCK.replace("Con", "Sabacc"), USH_SHEET.replace("Pilot", "Cookery"), fari(), oggdude()],
    ids=["d6", "ush", "fate", "eote"],
)
def test_custom_traits_keep_their_totals_through_our_text(source):
    def numbers(done):
        kinds = ("attribute:", "skill:", "derived:", "pool:")
        return {key: total for key, total in totals(done).items() if key.startswith(kinds)}

    done = read(source)
    assert numbers(read(sheet_text(done.verdict.build, "bbcode"))) == numbers(done)


def test_the_d6_text_is_the_customary_stat_block():
    text = sheet_text(read(STAT_BLOCK).verdict.build, "text")
    assert "DEXTERITY 3D+1\nBlaster 5D+1, Blaster: heavy pistol 6D, Dodge 4D+2\n" in text
    assert "Move: 11\nForce Points: 2\nDark Side Points: 1\nCharacter Points: 12\n" in text


@pytest.mark.parametrize("words", AWKWARD)
def test_players_words_stay_text_in_bbcode_and_markdown(words):
    build = draft("fate", {f"aspect:trouble:{words}": 1}, name=words)
    assert set(re.findall(r"\[/?(.*?)\]", sheet_text(build, "bbcode"))) == {"b", "u"}
    tokens = MarkdownIt("commonmark").parse(sheet_text(build, "markdown"))
    inline = [child for token in tokens for child in token.children or ()]
    assert {child.type for child in inline} == {"text", "strong_open", "strong_close"}
    assert [child.content.strip() for child in inline].count(words) == 2


def test_an_unknown_style_is_refused():
    with pytest.raises(BadInput, match="bbcode, markdown, text"):
        sheet_text(draft("fate", {}), "html")
