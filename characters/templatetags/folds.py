"""The table's folds, whose forms a large party's screen fetches when they are opened."""

from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.presenters.gm_screen import EVERY_FOLD

register = template.Library()


@register.simple_block_tag(takes_context=True)
def fold_body(context: Context, content: str, stem: str, key: object, part: str) -> SafeString:
    """The inside of the <details> whose id is `stem-key`, or a link to it in that `part`."""
    fold = f"{stem}-{key}"
    opened = context["screen"].opened
    if EVERY_FOLD in opened or fold in opened:
        return SafeString(content)
    link = '<a href="{0}&amp;open={1}&amp;show={2}#{1}" data-unfold>Show the form</a>'
    return format_html(link, context["page_url"], fold, part)


@register.simple_tag(takes_context=True)
def fold(context: Context, stem: str, key: object) -> SafeString:
    """A fold's id. One that was asked for is open when the page loads."""
    name = f"{stem}-{key}"
    return format_html('id="{}"{}', name, " open" if name in context["screen"].opened else "")
