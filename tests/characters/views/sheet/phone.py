"""A sheet as one person's browser asks for it."""

import re
from html import unescape
from uuid import uuid4

from django.urls import reverse

from tests.world import client_for


class Phone:
    """`address` is the query in the address bar, and `headers` what the page says that it shows."""

    def __init__(self, user, character, tab="play"):
        self.client = client_for(user)
        self.url = reverse("tab", args=[character.pk, tab])
        self.address = ""
        self.headers = {}

    def _live(self):
        shown = f"http://testserver{self.url}?{self.address}"
        return {"HX-Request": "true", "HX-Current-URL": shown, **self.headers}

    def open(self):
        return self.client.get(f"{self.url}?{self.address}")

    def poll(self, seen=""):
        return self.client.get(self.url, {"seen": seen}, headers=self._live())

    def press(self, action, **fields):
        fields = {"action": action, "key": uuid4().hex, **fields}
        return self.client.post(f"{self.url}act/", fields, headers=self._live())


def words_of(reply, element_id):
    """The text inside the element with this id, or None if the page has none."""
    html = reply.text
    opening = re.search(rf'<(\w+)[^<>]*\sid="{element_id}"[^<>]*>', html)
    if opening is None:
        return None
    depth = 1
    for tag in re.compile(rf"<(/?){opening[1]}\b").finditer(html, opening.end()):
        depth += -1 if tag[1] else 1
        if not depth:
            inside = re.sub(r"<[^>]*>", " ", html[opening.end() : tag.start()])
            return " ".join(unescape(inside).split())
    raise AssertionError(f"#{element_id} is never closed.")
