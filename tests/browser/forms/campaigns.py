"""The forms that make and run a campaign."""

from characters.exchange.archive.file import pack
from characters.exchange.archive.writing import export_campaign
from tests.browser.forms.filling import (
    Form,
    after,
    deleted,
    edge_data_set,
    no_link,
    of_campaign,
    site,
    solo_draft,
    upload,
)
from tests.rulesets.core.importing.samples import DATA_SET, zipped

OVERVIEW = of_campaign("campaign")
ROSTER = of_campaign("campaign-characters")
PEOPLE = of_campaign("campaign-people")
ADDRESS = "player@example.com"

FORMS = [
    Form(
        "campaigns/new.html",
        "new-campaign",
        who="gm",
        page=site("new-campaign"),
        button="Create campaign",
        steps=[("Name", "Debts")],
    ),
    Form(
        "campaigns/import.html",
        "import-campaign",
        who="gm",
        page=site("import-campaign"),
        button="Import campaign",
        steps=[
            ("Campaign archive", upload("a.gz", lambda s: pack(export_campaign(s.campaign.pk))))
        ],
    ),
    Form(
        "campaigns/settings.html",
        "campaign-settings",
        who="gm",
        page=of_campaign("campaign-settings"),
        button="Save",
        steps=[("Name", "Embers")],
    ),
    Form(
        "campaigns/settings.html#2",
        "campaign-archive",
        who="gm",
        page=of_campaign("campaign-settings"),
        button="Export the campaign",
    ),
    Form(
        "campaigns/delete.html#2",
        "campaign-archive",
        who="gm",
        page=of_campaign("delete-campaign"),
        button="Export the campaign first",
    ),
    Form(
        "campaigns/delete.html",
        "delete-campaign",
        who="gm",
        page=of_campaign("delete-campaign"),
        button="Delete the campaign",
        steps=[("Type the campaign’s name to confirm", "Ashes of Karrow Reach")],
    ),
    Form(
        "campaigns/base.html",
        "invitation",
        who="gm",
        page=after(no_link, OVERVIEW),
        button="Invite a player",
    ),
    Form(
        "campaigns/people_list.html",
        "member-role",
        who="gm",
        page=PEOPLE,
        button="Make co-GM : player",
    ),
    Form(
        "campaigns/people_list.html", "remove-member", who="gm", page=PEOPLE, button="Remove player"
    ),
    Form(
        "campaigns/people.html",
        "email-notices",
        who="owner",
        page=PEOPLE,
        button="Save",
        steps=[("Tell me by e-mail", True), ("Your address", ADDRESS)],
    ),
    Form("campaigns/people_invitation.html", "invitation", who="gm", page=PEOPLE, button="Revoke"),
    Form(
        "accounts/needed.html",
        "join",
        who="other_gm",
        page=lambda s: s.invitation.get_absolute_url(),
        button="Join as a player",
    ),
    Form(
        "campaigns/overview_live.html",
        "campaign-new-character",
        who="fellow",
        page=OVERVIEW,
        button="Build a character",
    ),
    Form(
        "campaigns/characters.html",
        "restore",
        who="gm",
        page=after(deleted, ROSTER),
        button="Restore",
    ),
    Form(
        "campaigns/characters_add.html",
        "campaign-new-character",
        who="gm",
        page=ROSTER,
        button="Add a ship for the party",
    ),
    Form(
        "campaigns/characters.html#2",
        "bring",
        who="owner",
        page=after(solo_draft, ROSTER),
        button="Bring Unnamed character",
    ),
    Form(
        "campaigns/award.html",
        "campaign-award",
        who="gm",
        page=of_campaign("campaign-award"),
        button="Give the award",
        steps=[("Character Points", "3")],
    ),
    Form(
        "table/npcs.html",
        "campaign-new-character",
        who="gm",
        page=of_campaign("table-add"),
        button="Build an NPC",
    ),
    Form(
        "sheet/plumbing.html",
        "table-act",
        who="gm",
        page=of_campaign("table-order"),
        button="Next round",
        steps=["Start the encounter"],
        live=True,
    ),
    Form(
        "imports/data_set.html",
        "campaign-data-set",
        who="gm",
        page=edge_data_set,
        button="Add to the campaign",
        steps=[("Drop the zip here, or choose it", upload("d.zip", lambda s: zipped(DATA_SET)))],
    ),
    Form(
        "campaigns/print.html",
        "campaign-print",
        who="fellow",
        page=of_campaign("campaign-print"),
        button="Make the PDF",
    ),
]
