"""Loading data sets as a user does."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from characters.operations import data_sets
from rulesets import get_ruleset
from rulesets.core.importing.data_sets import read_data_set
from tests.jobs import do_jobs
from tests.rulesets.core.importing.samples import DATA_SET, tag, zipped

EDGE = get_ruleset("eote")
# The net costs more, a float has come, and the hide armour has gone.
NEWER = {name: text for name, text in DATA_SET.items() if "Armor" not in name} | {
    "books/Data/Gear.xml": tag(
        "Gears",
        tag("Gear", Key="NET", Name="Eel net", Price=40),
        tag("Gear", Key="FLOAT", Name="Cork float", Price=2),
    )
}


def gear_set(*keys):
    return {"Data/Gear.xml": tag("Gears", *(tag("Gear", Key=key, Name=key) for key in keys))}


def keep(user, files=DATA_SET, name="Marsh books"):
    *_, found = read_data_set(io.BytesIO(zipped(files)), EDGE.rules())
    return data_sets.keep(user, data_sets.prepare(name, found, EDGE.rules())).kept


def send(client, files=DATA_SET, name="Marsh books.zip", url=None):
    """Upload a set, and return its job's page."""
    content = files if isinstance(files, bytes) else zipped(files)
    fields = {"file": SimpleUploadedFile(name, content), "background": "1"}
    return client.post(url or reverse("data-sets"), fields).url


def load(client, *args, **how):
    """Upload a set, and return what its job's page says at the end."""
    page = send(client, *args, **how)
    do_jobs()
    return client.get(page).text
