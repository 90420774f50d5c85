"""The form for one item."""

from django.urls import reverse

from tests.browser.forms.filling import Form, of_character

PISTOLS = {"key": "weapon:blaster-pistol", "name": "Blaster pistol", "quantity": 3}


def pistols(stage):
    character = stage.active(name="Rake", as_is=True, gear=[PISTOLS])
    return reverse("item", args=[character.pk], query={"name": "Blaster pistol"})


FORMS = [
    Form(
        "items/page.html",
        "item",
        who="owner",
        page=of_character("item"),
        button="Save",
        steps=[("Name", "A dented flask")],
    ),
    Form(
        "items/page.html",
        "item",
        who="gm",
        page=pistols,
        button="Save",
        steps=[("Damage", "4D+1"), ("Just one", True)],
    ),
]
