import pytest

from benchmarks.five_years import Sizes, make_campaign
from characters.exchange.archive.file import pack, read_archive
from characters.exchange.archive.writing import export_campaign
from characters.jobs.archive_import import import_campaign
from characters.queries.audit import audit
from characters.queries.rules_revisions import rules_of
from tests.games import games_with_demos

TINY = Sizes(game_sessions=6, characters=3, rolls=20, entries=30, revisions=3, homebrew=40)


@pytest.mark.django_db
@pytest.mark.parametrize("game", [game.key for game in games_with_demos()])
def test_the_benchmarks_campaign_is_sound_and_travels(game):
    campaign_access = make_campaign(game, TINY)
    archive = read_archive(pack(export_campaign(campaign_access.campaign.pk)))
    for campaign in (campaign_access.campaign, import_campaign(campaign_access.user, archive)):
        assert campaign.entries.count() == 30
        assert campaign.roll_set.count() == 20
        assert len(rules_of(campaign.rules_id).homebrew) == 40
    assert audit() == (6, [])
