"""The forms of the party's stash, and of the GM's loot."""

from tests.browser.forms.filling import Form, after, of_campaign
from tests.characters.views.roles.stash import fallen, stocked, taken

STASH = of_campaign("campaign-stash")
PISTOL = after(stocked, of_campaign("stash-item", query="?name=Blaster+pistol"))

FORMS = [
    Form(
        "stash/page.html",
        "stash-item",
        who="owner",
        page=after(stocked, STASH),
        button="Take Blaster pistol",
    ),
    Form("stash/item.html", "stash-item", who="owner", page=PISTOL, button="Take"),
    Form(
        "stash/item.html#2",
        "stash-item",
        who="owner",
        page=PISTOL,
        button="Sell",
        steps=[("Price for each", "200")],
    ),
    Form(
        "stash/credits.html",
        "stash-credits",
        who="owner",
        page=after(stocked, of_campaign("stash-credits")),
        button="Take",
        steps=[("Credits", "20")],
    ),
    Form(
        "stash/split_form.html",
        "stash-split",
        who="owner",
        page=after(stocked, of_campaign("stash-split")),
        button="Split the credits",
        steps=[("Credits to split", "20")],
    ),
    Form(
        "stash/undo_form.html",
        "undo-transfer",
        who="owner",
        page=after(taken, of_campaign("stash-moves")),
        button="Undo: Tessa Vane took 1 × Blaster pistol from the party’s stash.",
    ),
    Form(
        "stash/loot.html",
        "campaign-loot",
        who="gm",
        page=of_campaign("campaign-loot", query="?find.gear=medpac"),
        button="Give Medpac",
    ),
    Form(
        "stash/loot_item.html",
        "loot-item",
        who="gm",
        page=of_campaign("loot-item"),
        button="Hand it out",
        steps=[("Name", "Idol")],
    ),
    Form(
        "stash/loot_fallen.html",
        "loot-fallen",
        who="gm",
        page=after(fallen, of_campaign("loot-fallen")),
        button="Strip all who are down",
    ),
    Form(
        "stash/split_form.html",
        "loot-credits",
        who="gm",
        page=of_campaign("loot-credits"),
        button="Split the credits",
        steps=[("Credits to split", "20")],
    ),
]
