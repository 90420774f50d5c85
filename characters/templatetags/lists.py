"""Tags for long lists. templates/lists/ draws their search boxes and pagers."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import urlencode

from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.presenters.long_lists import (
    KEEP,
    OPTIONS,
    PAGE,
    DropDown,
    Option,
    asked_of,
    window_of,
)
from rulesets.core.lists import Paging, Size

register = template.Library()

LONG_TEXT = 320  # characters
OPENING = 140


@register.filter
def abridged(text: str, css: str) -> SafeString:
    """A paragraph of class `css`. A long one shows its opening, and the whole on a press."""
    if not text:
        return SafeString("")
    if len(text) <= LONG_TEXT:
        return format_html('<p class="{}">{}</p>', css, text)
    opening = text[:OPENING].rsplit(" ", 1)[0].rstrip(".,;: ")
    return format_html(
        '<details class="abridged {}"><summary><span>{}… <b>more</b></span><b>less</b></summary>'
        "<p>{}</p></details>",
        css,
        opening,
        text,
    )


@register.simple_tag(takes_context=True)
def select(
    context: Context,
    options: Iterable[Option],
    chosen: Any = "",
    *,
    blank: str = "",
    short: int = OPTIONS.short,
    **attrs: Any,
) -> SafeString:
    """A drop-down that homebrew may make long. `aria_label` is written `aria-label`."""
    listed = list(options)
    size = Size(short, OPTIONS.page)
    drop_down = DropDown(attrs["id"], listed, window_of(context["request"]), size)
    written = {name.replace("_", "-"): value for name, value in attrs.items()}
    return drop_down.select(written, str(chosen), ("", blank) if blank else ())


@register.simple_tag(takes_context=True)
def list_page(context: Context, paging: Paging, step: int) -> str:
    """The address of the page before or after this one."""
    asked = asked_of(context["request"]).dict()
    asked.pop("seen", None)
    asked.pop(KEEP, None)
    return "?" + urlencode(asked | {PAGE + paging.key: paging.page + step})
