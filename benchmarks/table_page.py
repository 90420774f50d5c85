"""The table as a browser holds it, which the tests use too."""

import html
import re

_SAME = re.compile(r'<(\w+) id="([^"]+)" data-same="part"></\1>')
_STAMP = re.compile(r'data-part="([^"]+)"')
_POLL = re.compile(r'data-poll="([^"]+)"')


def element_in(page: str, element_id: str) -> str:
    """The markup of the element with this id."""
    start = page.rindex("<", 0, page.index(f'id="{element_id}"'))
    name = page[start + 1 : start + 20].split()[0]
    depth = 0
    for tag in re.compile(rf"<(/?){name}\b[^>]*>").finditer(page, start):
        depth += -1 if tag[1] else 1
        if not depth:
            return page[start : tag.end()]
    raise ValueError(f"{element_id} is never closed")


class TablePage:
    """It takes replies as static/js/outbox.js does."""

    def __init__(self, page: str) -> None:
        self.markup = element_in(page, "screen")

    @property
    def poll(self) -> str:
        return html.unescape(_POLL.findall(self.markup)[0])

    @property
    def parts(self) -> str:
        return "".join(_STAMP.findall(self.markup))

    def take(self, reply: str) -> None:
        if reply:
            sent = element_in(reply, "screen")
            self.markup = _SAME.sub(lambda same: element_in(self.markup, same[2]), sent)
