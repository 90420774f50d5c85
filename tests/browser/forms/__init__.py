"""Every form that writes, and how a person fills it in. Each module holds one subject's."""

from tests.browser.forms import accounts, campaigns, characters, prepare, record, requests, rules

FORMS = [
    *accounts.FORMS,
    *characters.FORMS,
    *requests.FORMS,
    *campaigns.FORMS,
    *prepare.FORMS,
    *record.FORMS,
    *rules.FORMS,
]

# These take a POST from programs. A browser is always sent on to one of their steps first.
WITHOUT_A_FORM = {"build", "advance"}
