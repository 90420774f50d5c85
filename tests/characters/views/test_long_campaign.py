"""A campaign too long or too large for one page: everything stays within reach."""

import re
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest
from django.db.models import Sum

from benchmarks.five_years import Sizes, make_campaign
from benchmarks.long_campaign import start_encounter
from characters.models import Attendance, LedgerLine
from characters.operations.encounter import move
from characters.presenters.points_chart import chart_of
from characters.queries.game_sessions import grid_of
from rulesets.core.play import Params
from tests.tabletop import GAMES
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
    found = re.search(rf'id="{pager}"((?!</nav>).)*href="([^"]*)">\s*Next', html, re.DOTALL)
    return found and unescape(found[2])


def test_the_tables_pages_show_everyone_once_and_are_kept_by_polls_and_actions(campaign_access):
    for part, row in (("party", "card"), ("best", "best")):
        seen = []
        address = f"{campaign_access.campaign.get_absolute_url()}table/"
        while address:
            html = page(campaign_access, address)
            shown = re.findall(f'<li id="{row}-([0-9a-f-]{{36}})"', html)
            seen += shown
            address = following(html, f"{part}-pages")
        assert len(shown) == 1  # 17 is two pages of 8, and one over
        assert sorted(seen) == everyone(campaign_access)
        assert f'id="show-{part}" type="radio" name="show" checked' in html

        client = client_for(campaign_access.user)
        poll = unescape(re.search(r'id="screen"[^>]*\sdata-poll="([^"]*)"', html)[1])
        assert client.get(poll).status_code == 204
        act = unescape(re.search('id="act" method="post" action="([^"]*)"', html)[1])
        change = {"character": shown[0], "action": "fate-points", "by": 1}
        for reply in (client.post(act, change, headers=LIVE), client.get(poll)):
            assert f'<li id="{row}-{shown[0]}"' in reply.content.decode()
        assert f"{part}=3" in client.post(act, change).url

    assert "17 to 17 of 17" in page(
        campaign_access, f"{campaign_access.campaign.get_absolute_url()}table/?party=99"
    )


def test_a_pagers_links_land_on_its_part_and_name_each_page_once(campaign_access):
    html = page(
        campaign_access, f"{campaign_access.campaign.get_absolute_url()}table/?party=2&best=2"
    )
    for part, other in (("party", "best"), ("best", "party")):
        link = urlsplit(following(html, f"{part}-pages"))
        query = parse_qs(link.query)
        assert (query[part], query[other], link.fragment) == (["3"], ["2"], f"screen-{part}")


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
    cards = re.findall('<li id="card-([^"]*)"', client.get(f"{base}table/").content.decode())
    strip = client.get(base).content.decode().split('id="party"')[1].split('id="whole-party"')[0]
    linked = list(dict.fromkeys(re.findall('href="/characters/([0-9a-f-]{36})/', strip)))
    assert (len(cards), len(linked)) == (8, 12)
    assert set(cards[: len(own)]) == set(linked[: len(own)]) == own


def test_one_form_takes_anybodys_real_initiative_dice():
    sizes = Sizes(game_sessions=1, characters=9, rolls=0, entries=9, revisions=1, homebrew=0)
    campaign_access = make_campaign("eote", sizes)
    move(campaign_access, "start", Params({}), "")
    html = page(campaign_access, f"{campaign_access.campaign.get_absolute_url()}table/")
    choices = html.split('id="score-who"')[1].split("</select>")[0]
    assert sorted(re.findall('value="([^"]+)"', choices)) == everyone(campaign_access)


@pytest.mark.parametrize("game", GAMES)
def test_an_encounter_of_thirty_is_well_under_150_kilobytes(game):
    sizes = Sizes(game_sessions=1, characters=30, rolls=40, entries=30, revisions=1, homebrew=0)
    campaign_access = make_campaign(game, sizes)
    start_encounter(campaign_access)
    html = page(campaign_access, f"{campaign_access.campaign.get_absolute_url()}table/")
    assert html.count('<li id="foe-') == 5
    assert len(html.encode()) < 130_000


def test_a_large_partys_fold_opens_by_a_link_without_a_script(campaign_access):
    html = page(campaign_access, f"{campaign_access.campaign.get_absolute_url()}table/")
    assert 'value="add-foe"' not in html
    link, fold = re.search('href="([^"]*)#(add-[^"]*)" data-unfold', html).groups()
    html = page(campaign_access, unescape(link))
    assert f'<details id="{fold}" open' in html
    assert html.count('value="add-foe"') == 1
    assert 'id="show-encounter" type="radio" name="show" checked' in html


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
