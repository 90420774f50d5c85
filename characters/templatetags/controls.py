"""Tags for what can be pressed. A sheet has hundreds, so they avoid Django's slower helpers."""

from functools import lru_cache
from html import escape
from urllib.parse import urlencode

from django import template
from django.template import Context
from django.utils.safestring import SafeString

from characters.middleware.presses import next_key
from characters.templatetags.fields import hidden, text
from characters.templatetags.figures import drawn
from rulesets.core.stat_lines import Form

register = template.Library()


@lru_cache(maxsize=8192)
def _query(*pairs: tuple[str, str]) -> str:
    return escape(urlencode(pairs))


@register.simple_tag(takes_context=True)
def press(context: Context) -> SafeString:
    """What every form that writes carries: the CSRF token, and a key that makes it count once."""
    return hidden(
        csrfmiddlewaretoken=context.get("csrf_token", ""), key=next_key(context.get("request"))
    )


@register.simple_tag(takes_context=True)
def why(context: Context, value: str, shown: object) -> SafeString:
    """A number that opens its working."""
    base = context.get("why_url")
    number = text(drawn(shown))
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
    inputs = press(context) + hidden(action=name)
    marks = ""
    button = ""
    if auto:
        marks += " data-auto"
        button = '<button class="no-js">Set</button>'
    if rolls:
        marks += " data-roll"
    return SafeString(
        f'<form method="post" action="{text(context.get("act_url", ""))}" class="{text(css)}" '
        f'autocomplete="off" data-act{marks}>{inputs}{text(content)}{button}</form>'
    )
