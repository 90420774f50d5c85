"""A campaign too long or too large for one page: everything stays within reach."""

import re
from html import unescape

import pytest
from django.db.models import Sum

from benchmarks.five_years import Sizes, make_campaign
from characters.evenings import grid_of
from characters.models import Attendance, LedgerLine
from characters.operations.table import move
from characters.points import chart_of
from rulesets.core.play import Params
from tests.world import client_for

pytestmark = pytest.mark.django_db
LIVE = {"HX-Request": "true"}


@pytest.fixture
def table():
    sizes = Sizes(game_sessions=30, characters=17, rolls=5, entries=150, revisions=2, homebrew=5)
    return make_campaign("fate", sizes)


def page(table, address):
    return client_for(table.user).get(address).content.decode()


def everyone(table):
    return sorted(str(pk) for pk in table.campaign.characters.values_list("pk", flat=True))


def following(html, pager):
    found = re.search(f'id="{pager}"((?!</nav>).)*href="([^"]*)">Next', html, re.DOTALL)
    return found and unescape(found[2])


def test_the_tables_pages_show_everyone_once_and_are_kept_by_polls_and_actions(table):
    for part, row in (("party", "card"), ("best", "best")):
        seen = []
        address = f"{table.campaign.get_absolute_url()}table/"
        while address:
            html = page(table, address)
            shown = re.findall(f'<li id="{row}-([0-9a-f-]{{36}})"', html)
            seen += shown
            address = following(html, f"{part}-pages")
        assert len(shown) == 1  # 17 is two pages of 8, and one over
        assert sorted(seen) == everyone(table)
        assert f'id="show-{part}" type="radio" name="show" checked' in html

        client = client_for(table.user)
        poll = unescape(re.search('id="screen"[^>]* data-poll="([^"]*)"', html)[1])
        assert client.get(poll).status_code == 204
        act = unescape(re.search('id="act" method="post" action="([^"]*)"', html)[1])
        change = {"character": shown[0], "action": "fate-points", "by": 1}
        for reply in (client.post(act, change, headers=LIVE), client.get(poll)):
            assert f'<li id="{row}-{shown[0]}"' in reply.content.decode()
        assert f"{part}=3" in client.post(act, change).url

    assert "17 to 17 of 17" in page(table, f"{table.campaign.get_absolute_url()}table/?party=99")


def test_each_page_of_the_party_has_its_own_forms_for_real_initiative_dice():
    sizes = Sizes(game_sessions=1, characters=9, rolls=0, entries=9, revisions=1, homebrew=0)
    table = make_campaign("eote", sizes)
    move(table, "start", Params({}), "")
    address = f"{table.campaign.get_absolute_url()}table/?party="
    scored = []
    for number in "12":
        html = page(table, address + number)
        assert html.count('<li id="place-') == 9
        scored += re.findall('id="score-([^"]*)"', html)
    assert sorted(scored) == everyone(table)


def test_a_large_casts_grid_has_fewer_columns_and_its_pages_hold_every_cell(table):
    base = table.campaign.get_absolute_url()
    cells = []
    for number in (1, 2):
        cells += re.findall(
            r'name="cell" value="(\S+ \S+)', page(table, f"{base}sessions/?page={number}")
        )
    assert len(cells) == len(set(cells)) == 30 * 17

    grid = grid_of(table, 10, most_cells=120)
    assert [column.number for column in grid.columns] == [24, 25, 26, 27, 28, 29, 30]
    played = Attendance.objects.filter(present=True)
    for column in grid.columns:
        assert column.played == played.filter(game_session=column.session).count()
    for row in grid.rows:
        assert (row.played, row.possible) == (played.filter(character=row.character).count(), 30)

    overview = page(table, base)
    assert "12 of 17 in play" in overview
    roster = page(table, f"{base}characters/")
    assert all(pk in roster for pk in everyone(table))


def test_the_chart_ends_at_what_the_ledger_holds(table):
    campaign = table.campaign
    chart = chart_of(campaign.game, list(campaign.characters.all()), campaign)
    lines = LedgerLine.objects.filter(currency="skill-points")
    assert chart.now.earned == lines.filter(amount__gt=0).aggregate(n=Sum("amount"))["n"]
    assert chart.now.left == lines.aggregate(n=Sum("amount"))["n"]
    assert sum(standing.earned for _, standing in chart.each) == chart.now.earned
    assert chart.since < chart.until
