"""Filling in the rules pages as a browser would."""

import json
from html.parser import HTMLParser

from django import forms
from django.http import QueryDict
from django.urls import reverse

from characters.forms.homebrew import EntryForm
from characters.forms.rows import Rows
from characters.queries.rules_revisions import rules_of
from rulesets.core.file import parse_character
from rulesets.core.replay import draft_of
from tests.games import games_with_demos
from tests.world import client_for

BREWABLE = [
    (game.key, model.kind)
    for game in games_with_demos()
    for model in game.content_kinds
    if model.brewable
]


class Fields(HTMLParser):
    """What a page's own form would send, untouched. Spare rows are left out, as with scripts on."""

    def __init__(self, html):
        super().__init__()
        self.sent = {}
        self.open = None
        self.spare = 0
        self.feed(html.partition("<main")[2])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.spare += tag in ("template", "noscript")
        name = attrs.get("name")
        kind = attrs.get("type")
        if self.spare:
            return
        if tag == "input" and name and kind in ("checkbox", "radio"):
            if "checked" in attrs:
                self.sent.setdefault(name, []).append(attrs.get("value", "on"))
        elif tag in ("input", "select", "textarea") and name:
            self.sent.setdefault(name, []).append(attrs.get("value", ""))
            self.open = name if tag == "textarea" else self.open
            self.select = name
        elif tag == "option" and "selected" in attrs:
            self.sent[self.select][-1] = attrs.get("value", "")

    def handle_data(self, data):
        if self.open:
            self.sent[self.open][-1] += data

    def handle_endtag(self, tag):
        self.spare -= tag in ("template", "noscript")
        self.open = None


def fields_of(response):
    return Fields(response.text).sent


class Gm:
    """A GM at the rules pages of a campaign."""

    def __init__(self, world):
        self.world, self.client = world, client_for(world.gm)

    @property
    def rules(self):
        self.world.campaign.refresh_from_db()
        return rules_of(self.world.campaign.rules_id)

    def url(self, page, *args):
        return reverse(f"campaign-{page}", args=[self.world.campaign.pk, *args])

    def review(self, url, typed, *, fill=True):
        shown = fields_of(self.client.get(url)) if fill else {}
        return self.client.post(url, shown | typed | {"do": "review"})

    def confirm(self, url, preview, reason=""):
        assert "Not saved yet" in preview.text, preview.context and preview.context["form"].errors
        return self.client.post(url, fields_of(preview) | {"do": "save", "reason": reason})

    def save(self, url, typed, reason="", *, fill=True):
        assert self.confirm(url, self.review(url, typed, fill=fill), reason).status_code == 302

    def set(self, reason="", **options):
        self.save(self.url("rules"), options, reason)

    def brew(self, kind, typed, query=""):
        self.save(self.url("homebrew-entry", kind) + query, typed)

    def bans(self, **typed):
        self.save(self.url("homebrew-bans"), typed, fill=False)


def demo_builds(game):
    plans = json.loads(
        (game.content_folder.parent / "demo/campaigns.json").read_text(encoding="utf-8")
    )
    parts = (part for plan in plans for part in plan["characters"])
    return [draft_of(game, parse_character(part["file"])) for part in parts]


def as_query(typed):
    data = QueryDict(mutable=True)
    for name, value in typed.items():
        data.setlist(name, [str(v) for v in (value if isinstance(value, list) else [value])])
    return data


TEXTS = ("<b>Zhé</b> & 'co' {0} %s", "a:b/c, d", "銀河", "0")
CODES = ("0D", "0D+1", "1D", "2D", "4D+2", "30D", "999D")


def odd_value(field, dice, start=""):
    if isinstance(field, forms.BooleanField):
        return dice.choice(["on", ""])
    if isinstance(field, forms.IntegerField):
        low = field.min_value
        high = field.max_value
        return dice.choice([low, high, dice.randint(low, min(high, low + 5))])
    if isinstance(field, forms.MultipleChoiceField):
        return [key for key, _ in field.choices if dice.random() < 0.5]
    if isinstance(field, forms.ChoiceField):
        keys = [key for key, _ in field.choices if key or not field.required] or [""]
        brewed = [key for key in keys if key.startswith("house-")]
        return dice.choice(brewed if brewed and dice.random() < 0.5 else keys)
    return dice.choice([*TEXTS, *CODES, *CODES, start or "", "x" * field.max_length])


def _field_data(name, field, dice, start):
    if not isinstance(field, Rows):
        return {name: odd_value(field, dice, start)}
    count = dice.choice([0, 1, 1, 2, 4])
    columns = enumerate(field.columns)
    return {f"{name}.{n}": [odd_value(c, dice) for _ in range(count)] for n, c in columns}


def _needed(field):
    return (
        field.shape.least or field.shape.slots[0].ref if isinstance(field, Rows) else field.required
    )


def odd_entry(rules, kind, start, dice, *, replaces):
    """What to type for an entry that the form accepts, with extremes in many of its fields."""

    def accepted(typed):
        return EntryForm(rules, kind, start, as_query(typed), replaces=replaces).is_valid()

    form = EntryForm(rules, kind, start, None, replaces=replaces)
    fields = {one.name: one.field for one in form.visible_fields()}
    typed = Fields("<main>" + "".join(map(str, form.visible_fields()))).sent
    required = {n: f for n, f in fields.items() if form.initial[n] in (None, "", []) and _needed(f)}
    for _ in range(500):
        if accepted(typed):
            break
        for name, field in required.items():
            typed |= _field_data(name, field, dice, "")
    for name, field in fields.items():
        for _ in range(dice.choice([0, 3, 3])):
            tried = typed | _field_data(name, field, dice, form.initial[name])
            if accepted(tried):
                typed = tried
                break
    return typed
