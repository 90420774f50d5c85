from characters.models import Job
from tests.characters.roles import OWNER, Route
from tests.jobs import do_jobs
from tests.world import client_for


def printed_party(stage):
    sheet = {"sheet": stage.character.pk}
    client_for(stage.player).post(f"/campaigns/{stage.campaign.pk}/characters/print/", sheet)
    do_jobs()
    stage.player.notices.all().delete()
    return [Job.objects.get().pk]


ROUTES = [Route("job", printed_party, get=OWNER), Route("job-download", printed_party, get=OWNER)]
