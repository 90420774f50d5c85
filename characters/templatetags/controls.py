"""Tags for what can be pressed. A sheet has hundreds, so they avoid Django's slower helpers."""

import re
from collections.abc import Iterable
from functools import lru_cache
from html import escape
from urllib.parse import urlencode

from django import template
from django.template import Context
from django.utils.safestring import SafeString

from characters.middleware.presses import next_key
from characters.templatetags.holosheet import drawn
from rulesets.core.stat_lines import Form

register = template.Library()
_INDENT = re.compile(r"\n\s+")


@lru_cache(maxsize=8192)
def _query(*pairs: tuple[str, str]) -> str:
    return escape(urlencode(pairs))


def _text(value: object) -> str:
    return value if isinstance(value, SafeString) else escape(str(value))


def _hidden(name: str, value: object) -> str:
    return f'<input type="hidden" name="{name}" value="{_text(value)}">'


@register.simple_tag(takes_context=True)
def press(context: Context) -> SafeString:
    """What every form that writes carries: the CSRF token, and a key that makes it count once."""
    token = _hidden("csrfmiddlewaretoken", context.get("csrf_token", ""))
    return SafeString(token + _hidden("key", next_key(context.get("request"))))


@register.simple_tag(takes_context=True)
def why(context: Context, value: str, shown: object) -> SafeString:
    """A number that opens its working."""
    base, number = context.get("why_url"), _text(drawn(shown))
    if not base:
        return SafeString(f'<span class="num">{number}</span>')
    return SafeString(
        f'<a class="why" href="{escape(base)}{_query(("value", value))}">{number}</a>'
    )


@register.simple_tag
def do(action: str, **fields: object) -> SafeString:
    """The attributes of a button that sends one play action."""
    query = _query(("action", action), *((name, str(value)) for name, value in fields.items()))
    return SafeString(f'form="act" name="do" value="{query}"')


@register.simple_tag
def do_form(form: Form, field: str, whose: object) -> SafeString:
    """The attributes of a button that stands for a form with nothing to fill in."""
    return do(form.action, **{field: whose, **form.fixed})


@register.simple_block_tag
def unindented(content: str) -> SafeString:
    """Markup without its indentation and blank lines. Not for a <pre> or a <textarea>."""
    return SafeString(_INDENT.sub("\n", content))


@register.simple_tag
def radios(stem: str, name: str, choices: Iterable[object], chosen: object) -> SafeString:
    """A segmented control's buttons, each labelled with its value, which also ends its id."""
    buttons = []
    for choice in choices:
        value = _text(choice)
        checked = " checked" if choice == chosen else ""
        buttons.append(
            f'<label><input id="{_text(stem)}-{value}" type="radio" name="{_text(name)}" '
            f'value="{value}"{checked}>{value.capitalize()}</label>'
        )
    return SafeString("".join(buttons))


@register.simple_block_tag(takes_context=True)
def action(
    context: Context,
    content: str,
    name: str,
    css: str = "",
    auto: bool = False,
    rolls: bool = False,
) -> SafeString:
    """A form that sends its fields to a play action; if `auto`, whenever one changes.

    With autocomplete on, Back would fill it again with a hit that has already been taken.
    """
    inputs = press(context) + _hidden("action", name)
    marks = " data-auto" * bool(auto) + " data-roll" * bool(rolls)
    button = '<button class="no-js">Set</button>' if auto else ""
    return SafeString(
        f'<form method="post" action="{_text(context.get("act_url", ""))}" class="{_text(css)}" '
        f'autocomplete="off" data-act{marks}>{inputs}{_text(content)}{button}</form>'
    )
