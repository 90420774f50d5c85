"""What a request asks of a page's long lists, and the drop-down for a list of any length.

The query string says it: `find.<list>`, `page.<list>` and `show.<list>`, and `keep` for items to
keep in view.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape
from itertools import groupby
from operator import itemgetter
from typing import Any
from urllib.parse import urlencode

from django.forms.utils import flatatt
from django.http import HttpRequest, QueryDict
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from rulesets.core.articles import MAX_QUERY
from rulesets.core.lists import ALL, COMMON, HELD, Listing, Paging, Size, Window

FIND = "find."
PAGE = "page."
SHOW = "show."
KEEP = "keep"
MOST_KEPT = 20
OPTIONS = Size(250, 30)
OPTIONS_A_PAGE = 400  # for all the drop-downs that repeat one list

Option = tuple[str, ...]  # a value and a label, and then the name of a group if it has one


def asked_of(request: HttpRequest) -> QueryDict:
    """The query that holds the lists' settings. A live page's is that of the address bar."""
    if shown := request.headers.get("HX-Current-URL"):
        return QueryDict(shown.partition("#")[0].partition("?")[2][:4000])
    if any(name.startswith(FIND) for name in request.POST):  # a form that is drawn again
        return request.POST
    return request.GET


def window_of(request: HttpRequest) -> Window:
    """The words, page and scope that the request asks for in each long list."""
    asked = asked_of(request)
    words = {}
    pages = {}
    scopes = {}
    for name, values in asked.lists():
        value = next((one.strip() for one in values if one.strip()), "")
        if name.startswith(FIND) and value:
            words[name.removeprefix(FIND)] = value[:MAX_QUERY]
        elif name.startswith(PAGE) and value.isascii() and value.isdigit():
            pages[name.removeprefix(PAGE)] = max(int(value[:6]), 1)
        elif name.startswith(SHOW) and value in (COMMON, HELD, ALL):
            scopes[name.removeprefix(SHOW)] = value
    return Window(words, pages, frozenset(asked.getlist(KEEP)[-MOST_KEPT:]), scopes=scopes)


def query_of(window: Window) -> str:
    """The reverse of `window_of`, less what is kept."""
    words = [(FIND + key, text) for key, text in window.words.items()]
    pages = [(PAGE + key, str(page)) for key, page in window.pages.items()]
    scopes = [(SHOW + key, scope) for key, scope in window.scopes.items()]
    return urlencode(words + pages + scopes)


@dataclass(frozen=True)
class DropDown:
    """A list of options, for `uses` drop-downs on one page.

    A long one holds its first page and what is chosen, and static/js/long-selects.js searches the
    rest at `source`: any page with a drop-down of the same `key`, by default this one. A short one
    that is repeated too often is sent once, and the script copies it. Without scripts, either is
    searched by sending the page's own form with the button `again`, or else by a new request.
    """

    key: str
    options: Sequence[Option]
    window: Window
    size: Size = OPTIONS
    uses: int = 1
    source: str = ""
    again: str = ""

    @property
    def is_copied(self) -> bool:
        count = len(self.options)
        return self.size.page < count <= self.size.short and count * self.uses > OPTIONS_A_PAGE

    @property
    def is_alone(self) -> bool:
        """Search boxes that share a name are left empty, so that the one typed in is known."""
        return self.uses == 1 and not self.again

    @cached_property
    def listing(self) -> Listing[Option]:
        size = self.size
        if self.is_copied or len(self.options) > size.short:
            size = Size(0, min(size.page, max(OPTIONS_A_PAGE // (2 * self.uses), 1)))
        window = replace(self.window, kept=frozenset())
        return window.cut(
            self.key,
            self.options,
            size,
            key_of=itemgetter(0),
            name_of=itemgetter(1),
            group_of=lambda option: "".join(option[2:]),
        )

    @cached_property
    def by_value(self) -> dict[str, Option]:
        return {option[0]: option for option in self.options}

    def select(self, attrs: dict[str, Any], chosen: str = "", blank: Option = ()) -> SafeString:
        """`blank` comes first, and is always there."""
        paging = self.listing.paging
        html = _options([blank], chosen) if blank else ""
        if paging:
            html += self._chosen_elsewhere(chosen)
        html += _options(self.listing.items, chosen)
        if paging:
            html += _remainder(paging)
        select = SafeString(f"<select{flatatt(attrs)}>{html}</select>")
        if not paging:
            return select
        context = {"list": self, "paging": paging, "select": select}
        return SafeString(render_to_string("lists/select.html", context))

    def _chosen_elsewhere(self, chosen: str) -> str:
        option = self.by_value.get(chosen) if chosen else None
        if option is None or option in self.listing.items:
            return ""
        return _option(option, chosen)

    def original(self) -> SafeString:
        """The whole list, for the script to copy. A page that `is_copied` holds it once."""
        if not self.is_copied:
            return SafeString("")
        options = _options(self.options, "")
        return SafeString(f'<template data-options="{escape(self.key)}">{options}</template>')


def _remainder(paging: Paging) -> str:
    left = paging.total - (paging.last - paging.first + 1)
    if not left:
        return ""
    return f'<option value="" data-remainder disabled>Search for {left:,} more</option>'


def _option(option: Option, chosen: str) -> str:
    selected = " selected" if str(option[0]) == chosen else ""
    return f'<option value="{escape(str(option[0]))}"{selected}>{escape(str(option[1]))}</option>'


def _options(options: Iterable[Option], chosen: str) -> str:
    html = []
    for group, run in groupby(options, key=lambda option: option[2:]):
        inner = "".join(_option(option, chosen) for option in run)
        html.append(f'<optgroup label="{escape(group[0])}">{inner}</optgroup>' if group else inner)
    return "".join(html)
