"""A campaign too long or too large for one page: everything stays within reach."""

import re
from html import unescape

import pytest
from django.db.models import Sum

from benchmarks.five_years import Sizes, make_campaign
from benchmarks.long_campaign import start_encounter
from characters.models import Attendance, LedgerLine
from characters.operations.encounter import move
from characters.presenters.gm_screen import Screen
from characters.presenters.points_chart import chart_of
from characters.queries.game_sessions import grid_of
from rulesets.core.play import Params
from tests.tabletop import GAMES, Watcher
from tests.world import client_for

pytestmark = pytest.mark.django_db
LIVE = {"HX-Request": "true"}


@pytest.fixture
def campaign_access():
    sizes = Sizes(game_sessions=30, characters=17, rolls=5, entries=150, revisions=2, homebrew=5)
    return make_campaign("fate", sizes)


def page(campaign_access, address):
    return client_for(campaign_access.user).get(address).content.decode()


def everyone(campaign_access):
    return sorted(
        str(pk) for pk in campaign_access.campaign.characters.values_list("pk", flat=True)
    )


def following(html, pager):
    found = re.search(rf'id="{pager}"((?!</nav>).)*href="([^"]*)"[^>]*>\s*Next', html, re.DOTALL)
    return found and unescape(found[2])


def rows_in(html):
    """The ids of the sheets that are shown in full."""
    return re.findall(r'why/\?who=([0-9a-f-]{36})&amp;figure=0"', html)


def test_the_tables_pages_show_everyone_once_and_are_kept_by_polls_and_actions(campaign_access):
    table = f"{campaign_access.campaign.get_absolute_url()}table/"
    first = page(campaign_access, table)
    watcher = Watcher(campaign_access.user, following(first, "party-pages"))
    shown = rows_in(watcher.markup())
    assert (len(rows_in(first)), len(shown)) == (12, 5)
    assert sorted(rows_in(first) + shown) == everyone(campaign_access)

    assert watcher.poll().status_code == 204
    change = {"character": shown[0], "action": "fate-points", "by": 1}
    assert rows_in(watcher.post(**change).text) == shown[:1]
    assert watcher.differences() == []
    html = page(campaign_access, watcher.url)
    act = unescape(re.search('id="act" method="post" action="([^"]*)"', html)[1])
    assert watcher.client.post(act, change).url == f"{table}?party=2"
    assert "13 to 17 of 17" in page(campaign_access, f"{table}?party=99")


def test_who_is_best_ranks_everyone_once_over_its_pages(campaign_access):
    first = page(campaign_access, f"{campaign_access.campaign.get_absolute_url()}table/best/")
    second = page(campaign_access, following(first, "best-pages"))
    ranked = re.findall('<li id="best-([0-9a-f-]{36})"', first + second)
    assert sorted(ranked) == everyone(campaign_access)


def test_an_order_of_play_names_everyone_and_shows_whoever_acts_in_full(campaign_access):
    move(campaign_access, "start", Params({}), "")
    watcher = Watcher(campaign_access.user, f"{campaign_access.campaign.get_absolute_url()}table/")
    campaign_access.campaign.refresh_from_db()
    order = [turn.who for turn in Screen(campaign_access).order]
    assert re.findall('id="row-([^"]*)"', watcher.markup()) == order
    for who in order:
        assert "pips" in watcher.markup(f"row-{who}")
        watcher.post(action="next-turn")
    assert len(set(rows_in(watcher.markup()))) == 12


def test_a_players_own_characters_come_first_in_a_party_that_is_cut_or_paged(campaign_access):
    last = campaign_access.campaign.characters.latest("name")
    own = {
        str(pk)
        for pk in campaign_access.campaign.characters.filter(owner=last.owner).values_list(
            "pk", flat=True
        )
    }
    client = client_for(last.owner)
    base = campaign_access.campaign.get_absolute_url()
    cards = rows_in(client.get(f"{base}table/").text)
    strip = client.get(base).content.decode().split('id="party"')[1].split('id="whole-party"')[0]
    linked = list(dict.fromkeys(re.findall('href="/characters/([0-9a-f-]{36})/', strip)))
    assert (len(cards), len(linked)) == (12, 12)
    assert set(cards[: len(own)]) == set(linked[: len(own)]) == own


def test_one_form_takes_anybodys_real_initiative_dice():
    sizes = Sizes(game_sessions=1, characters=9, rolls=0, entries=9, revisions=1, homebrew=0)
    campaign_access = make_campaign("eote", sizes)
    move(campaign_access, "start", Params({}), "")
    html = page(campaign_access, f"{campaign_access.campaign.get_absolute_url()}table/order/")
    choices = html.split('id="score-who"')[1].split("</select>")[0]
    assert sorted(re.findall('value="([^"]+)"', choices)) == everyone(campaign_access)


@pytest.mark.parametrize("game", GAMES)
def test_an_encounter_of_thirty_is_well_under_150_kilobytes(game):
    sizes = Sizes(game_sessions=1, characters=30, rolls=40, entries=30, revisions=1, homebrew=0)
    campaign_access = make_campaign(game, sizes)
    start_encounter(campaign_access)
    html = page(campaign_access, f"{campaign_access.campaign.get_absolute_url()}table/")
    assert html.count("More for Trooper") == 5
    assert len(html.encode()) < 130_000


def test_sixty_enemies_and_a_party_fit_in_170_kilobytes(campaign_access):
    move(campaign_access, "add-foe", Params({"kind": "mob", "copies": "60"}), "")
    html = page(campaign_access, f"{campaign_access.campaign.get_absolute_url()}table/")
    assert html.count("More for Nameless mob") == 60
    assert len(html.encode()) < 170_000


def test_a_large_casts_grid_has_fewer_columns_and_its_pages_hold_every_cell(campaign_access):
    base = campaign_access.campaign.get_absolute_url()
    cells = []
    for number in (1, 2):
        cells += re.findall(
            r'name="cell"\s+value="(\S+ \S+)',
            page(campaign_access, f"{base}sessions/?page={number}"),
        )
    assert len(cells) == len(set(cells)) == 30 * 17

    grid = grid_of(campaign_access, 10, most_cells=120)
    assert [column.number for column in grid.columns] == [24, 25, 26, 27, 28, 29, 30]
    played = Attendance.objects.filter(present=True)
    for column in grid.columns:
        assert column.played == played.filter(game_session=column.session).count()
    for row in grid.rows:
        assert (row.played, row.possible) == (played.filter(character=row.character).count(), 30)

    overview = page(campaign_access, base)
    assert "12 of 17 in play" in overview
    roster = page(campaign_access, f"{base}characters/")
    assert all(pk in roster for pk in everyone(campaign_access))


def test_the_chart_ends_at_what_the_ledger_holds(campaign_access):
    campaign = campaign_access.campaign
    chart = chart_of(campaign.game, list(campaign.characters.all()), campaign)
    lines = LedgerLine.objects.filter(currency="skill-points")
    assert chart.now.earned == lines.filter(amount__gt=0).aggregate(n=Sum("amount"))["n"]
    assert chart.now.left == lines.aggregate(n=Sum("amount"))["n"]
    assert sum(standing.earned for _, standing in chart.each) == chart.now.earned
    assert chart.since < chart.until
