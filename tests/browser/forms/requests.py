"""The forms that decide and answer requests."""

from tests.browser.forms.filling import (
    Form,
    after,
    asked,
    asked_twice,
    declined,
    of_campaign,
    retired,
    site,
)

OVERVIEW = of_campaign("campaign")
INBOX = site("inbox")

FORMS = [
    Form(
        "requests/card.html",
        "decide",
        who="gm",
        page=after(asked, OVERVIEW),
        button="Approve",
        typical=True,
    ),
    Form(
        "requests/card.html",
        "decide",
        who="gm",
        page=after(asked, INBOX),
        button="Decline",
        steps=[("Note to Tessa Vane’s player", "Not yet.")],
    ),
    Form(
        "requests/several.html",
        "approve-several",
        who="gm",
        page=after(asked_twice, INBOX),
        button="Approve all 2 that keep the rules",
    ),
    Form(
        "requests/status.html", "withdraw", who="owner", page=after(asked, INBOX), button="Withdraw"
    ),
    Form(
        "requests/status.html",
        "reopen",
        who="owner",
        page=after(declined, INBOX),
        button="Put back in the basket",
    ),
    Form("requests/status.html", "read", who="owner", page=after(declined, INBOX), button="Got it"),
    Form(
        "requests/inbox.html",
        "inbox-dismiss",
        who="owner",
        page=after(retired, INBOX),
        button="Clear the news",
    ),
    Form(
        "requests/inbox.html#2",
        "inbox-read",
        who="owner",
        page=after(declined, INBOX),
        button="Mark all as read",
    ),
]
