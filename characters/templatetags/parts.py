"""Tags for the parts of the table, each of which is sent only when it changes.

    {% part "section" "calls" screen.played %}<section {{ part }}>…</section>{% endpart %}

That names the part's element, its id, and then all that its drawing depends on. If the page has it
as it stands, nothing inside is evaluated, and static/js/outbox.js leaves the page's own in place.
A part inside another is reached only if the outer one has changed too.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from typing import Protocol

from django import template
from django.template import Context, Node, NodeList
from django.template.base import FilterExpression, Parser, Token
from django.utils.safestring import SafeString

register = template.Library()


class Stamped(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def stamp(self) -> str: ...


@lru_cache(maxsize=4096)  # a log has forty, which every viewer is sent at every roll
def _same(element: str, part_id: str) -> str:
    return f'<{element} id="{escape(part_id)}" data-same="part"></{element}>'


def _attributes(part_id: str, stamp: str) -> SafeString:
    return SafeString(f'id="{escape(part_id)}" data-part="{stamp}"')


@dataclass(eq=False)
class PartNode(Node):
    arguments: list[FilterExpression]
    nodelist: NodeList

    def render(self, context: Context) -> str:
        element, part_id, *inputs = (one.resolve(context) for one in self.arguments)
        stamps = context["screen"].stamps
        stamp = stamps.of(part_id, *inputs)
        if stamps.is_held(stamp):
            return _same(element, part_id)
        with context.push(part=_attributes(part_id, stamp)):
            return self.nodelist.render(context)


@register.tag
def part(parser: Parser, token: Token) -> PartNode:
    arguments = [parser.compile_filter(one) for one in token.split_contents()[1:]]
    inside = parser.parse(["endpart"])
    parser.delete_first_token()
    return PartNode(arguments, inside)


@register.simple_tag(takes_context=True)
def list_parts(context: Context, entries: Iterable[Stamped], template_name: str) -> SafeString:
    """An `li` for each entry, which the template draws from `entry` and `part`."""
    assert context.template is not None
    drawing = context.template.engine.get_template(template_name)
    stamps = context["screen"].stamps
    drawn = []
    for entry in entries:
        if stamps.is_held(entry.stamp):
            drawn.append(_same("li", entry.id))
            continue
        with context.push(entry=entry, part=_attributes(entry.id, entry.stamp)):
            drawn.append(drawing.render(context))
    return SafeString("\n".join(drawn))
