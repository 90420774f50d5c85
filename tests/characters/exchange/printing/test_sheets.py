import pytest

from characters.exchange.printing.pdf import MAX_SHEETS, Printable, laid_out
from characters.exchange.thumbnails import thumbnail
from rulesets import get_ruleset
from rulesets.core import BadInput, Build
from rulesets.core.file import parse_character
from rulesets.core.printing import sheet_parts
from rulesets.core.replay import replay
from tests.characters.exchange.printing.paper import demo_files, pages, picture, printed, words
from tests.games import games_with_demos
from tests.rulesets.making import draft
from tests.world import SMUGGLER

pytestmark = pytest.mark.any_database
GAMES = [game.key for game in games_with_demos()]
A4 = (595, 842)
LETTER = (612, 792)


def marks(track):
    return [box.marked for box in track.boxes]


@pytest.mark.parametrize("file", demo_files(), ids=lambda file: file["name"])
def test_every_character_and_ship_of_the_demo_prints(file):
    build = replay(get_ruleset(file["ruleset"]), parse_character(file)).build
    printout = laid_out([Printable(build)])
    assert printout.warning == ""
    assert file["name"] in words(printout.pdf("Sheet"))


@pytest.mark.parametrize("game", games_with_demos(), ids=GAMES)
def test_a_draft_with_nothing_chosen_prints_as_a_draft(game):
    for kind in ("player", "npc", "ship")[: 2 + game.has_ships]:
        text = words(printed(Build(game.rules(), kind=kind)))
        assert "Unnamed" in text
        assert "A draft, not yet in play" in text


@pytest.mark.parametrize("game", games_with_demos(), ids=GAMES)
@pytest.mark.parametrize("rank", [-3, 1, 9999])
def test_a_character_with_everything_at_any_rank_prints(game, rank):
    blank = Build(game.rules(), name="Hoarder", as_is=True)
    offered = [trait + "x" * trait.endswith(":") for trait, _ in game.grantable(blank)]
    build = blank.with_ranks(dict.fromkeys(offered[::3] + offered[:12], rank))
    assert "Hoarder" in pages(printed(build))[-1].extract_text()


def test_the_games_own_words_are_all_in_the_fonts():
    for game in games_with_demos():
        story = " ".join(f"{entry.name} {entry.summary}" for entry in game.stock)
        assert laid_out([Printable(Build(game.rules()), story)]).warning == ""


@pytest.mark.parametrize(("paper", "size"), [("a4", A4), ("letter", LETTER)])
def test_the_paper_is_the_size_asked_for(paper, size):
    box = pages(printed(draft("d6", SMUGGLER), paper))[0].mediabox
    assert (round(box.width), round(box.height)) == size


@pytest.mark.parametrize("name", ["Zoë Þórsdóttir-Nguyễn", "Αθηνά Ωκεανού", "Ярослава Їжак"])
def test_accented_greek_and_cyrillic_names_print(name):
    printout = laid_out([Printable(draft("d6", SMUGGLER, name=name))])
    assert printout.warning == ""
    assert name in words(printout.pdf(name))


def test_a_glyph_that_no_font_has_is_reported_and_stood_in_for():
    printout = laid_out([Printable(draft("d6", SMUGGLER, name="Ren 蓮"), story="☄\ufe0f\u200d")])
    assert "no 蓮 (U+84EE) or ☄ (U+2604)," in printout.warning
    text = words(printout.pdf("Sheet"))
    assert "Ren □" in text
    assert "no U+84EE or U+2604," in text


@pytest.mark.parametrize("game", GAMES)
def test_users_text_is_never_read_as_markup(game):
    typed = '#panic("x") *b* $a$ <l> @r ] \\ // -- `c`'
    build = draft(game, {"gadget:odd": 1}, name=typed, notes={"gadget:odd": typed})
    text = words(printed(build, story=typed, secret=typed, player=typed))
    assert text.count(typed) >= 4


@pytest.mark.parametrize("game", ["d6", "ush", "eote"])
def test_long_content_flows_onto_further_pages_and_none_is_lost(game):
    gear = [{"name": f"Crate {n}.", "note": "spare\n" * 300 * (n == 7)} for n in range(300)]
    story = "\n\n".join(f"Chapter {n}." for n in range(150))
    document = printed(draft(game, {}, gear=gear), story=story)
    text = words(document)
    count = len(pages(document))
    assert all(f"Crate {n}." in text for n in range(300))
    assert all(f"Chapter {n}." in text for n in range(150))
    assert count > 2
    assert f"page {count} of {count}" in text


def test_a_portrait_is_printed():
    build = draft("d6", SMUGGLER)
    assert b"DCTDecode" in printed(build, portrait=thumbnail(picture()))
    assert b"DCTDecode" not in printed(build)


def test_each_sheet_of_a_party_starts_a_page_and_counts_its_own():
    party = [Printable(draft("d6", SMUGGLER, name="Ana")), Printable(draft("fate", {}, name="Bo"))]
    first, second = (page.extract_text() for page in pages(laid_out(party).pdf("Party")))
    assert "Ana" in first
    assert "Bo" in second
    assert "page 1 of 1" in second


def test_too_many_sheets_are_refused():
    with pytest.raises(BadInput, match="up to 24 sheets, not 25"):
        laid_out([Printable(draft("fate", {}))] * (MAX_SHEETS + 1))


def test_d6_prints_totals_at_rest_and_ticks_the_wound():
    gear = [{"key": "weapon:heavy-blaster-pistol", "name": "Heavy blaster pistol"}]
    build = draft("d6", SMUGGLER, gear=gear, play={"wound": "wounded"})
    parts = sheet_parts(build)
    pistol, fists = parts["weapons"]
    assert (pistol["attack"], pistol["damage"]) == ("5D+1", "5D")  # Dexterity 3D+1, and 2D more
    assert (fists["attack"], fists["damage"]) == ("3D", "3D")
    assert marks(parts["condition"][1]) == [True, False, False, False, False]
    text = words(printed(build))
    assert "Blaster 5D+1" in text
    assert "Moderate 11–15" in text
    assert "Heroic 31+" in text


def test_eote_prints_each_pool_as_its_dice():
    traits = {"species:human": 1, "attribute:agility": 3, "skill:gunnery": 1}
    parts = sheet_parts(draft("eote", traits, as_is=True, play={"wounds": 2}))
    gunnery = next(skill for skill in parts["skills"] if skill["name"] == "Gunnery")
    assert {die: n for die, n in gunnery["pool"].items() if n} == {"proficiency": 1, "ability": 2}
    assert marks(parts["tracks"][0]) == [True] * 2 + [False] * 10  # 10 + Brawn 2


def test_fate_prints_the_stress_that_skills_give_and_can_leave_harm_blank():
    play = {"stress": {"physical": [2]}, "consequences": {"self/mild": {"text": "Singed"}}}
    build = draft("fate", {"skill:physique": 3}, play=play)
    physical, mental = sheet_parts(build)["own"]["stress"]
    assert (marks(physical), marks(mental)) == ([False, True, False, False], [False, False])
    assert "Singed" in words(printed(build))
    assert "Singed" not in words(printed(build, marks=False))


def test_ush_prints_pools_at_rest_and_a_box_for_each_point_of_health():
    traits = {"attribute:strength": 2, "attribute:dexterity": 3, "skill:guns": 2}
    parts = sheet_parts(draft("ush", traits, play={"damage": 5, "stunned": True}))
    skills = {skill["name"]: (skill["pool"], skill["face"]) for skill in parts["skills"]}
    assert (skills["Guns"], skills["Pilot"]) == ((5, 5), (3, 6))
    assert marks(parts["tracks"][0]) == [True] * 5 + [False] * 35  # 10 for each dot, and 20
