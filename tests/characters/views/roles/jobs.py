from characters.models import Job
from tests.characters.views.roles import OWNER, Route
from tests.jobs import await_jobs, do_jobs
from tests.world import client_for


def printed_party(stage):
    sheet = {"sheet": stage.character.pk}
    client_for(stage.player).post(f"/campaigns/{stage.campaign.pk}/characters/print/", sheet)
    do_jobs()
    await_jobs()  # a live worker may have taken it
    stage.player.notices.all().delete()
    return [Job.objects.latest("created_at").pk]


ROUTES = [Route("job", printed_party, get=OWNER), Route("job-download", printed_party, get=OWNER)]
