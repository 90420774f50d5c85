"""Tags for static files, icons and emblems."""

from collections.abc import Callable
from functools import cache

from django import template
from django.template.base import Node, Parser, TextNode, Token
from django.template.library import SimpleNode
from django.templatetags.static import static as static_url
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from characters.models import Character
from rulesets.core import Ruleset

register = template.Library()

EMBLEMS = ("orbit", "mountain", "sparkle", "compass", "rocket", "moon-star", "hexagon", "radar")
EMBLEM_COLOURS = 7


@register.simple_tag
@cache
def game_styles(game: Ruleset) -> SafeString:
    if not game.stylesheet:
        return SafeString("")
    return format_html('<link rel="stylesheet" href="{}">', static(game.stylesheet))


def fixed_tag(draw: Callable[[str], SafeString]) -> Callable[[str], SafeString]:
    """A tag of one argument, which is drawn once, as the template loads, if that is a literal."""

    def compile_tag(parser: Parser, token: Token) -> Node:
        _, written, *as_name = token.split_contents()
        argument = parser.compile_filter(written)
        if isinstance(argument.var, str) and not argument.filters and not as_name:
            return TextNode(draw(argument.var))
        target = as_name[-1] if as_name else None
        return SimpleNode(draw, takes_context=False, args=[argument], kwargs={}, target_var=target)

    register.tag(draw.__name__, compile_tag)
    return draw


@fixed_tag
@cache
def static(path: str) -> SafeString:
    return escape(static_url(path))


@fixed_tag
@cache
def icon(name: str) -> SafeString:
    sprite = static("img/icons.svg")
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name
    )


@register.simple_tag
def emblem(character: Character, size: str = "") -> SafeString:
    """The portrait, or an emblem that the character's id decides."""
    if character.portrait_digest:
        source = f"{character.get_absolute_url()}portrait/?v={character.portrait_digest}"
        return format_html('<img class="emblem {}" src="{}" alt="">', size, source)
    number = character.pk.int
    glyph = icon("rocket" if character.is_ship else EMBLEMS[number % len(EMBLEMS)])
    return format_html(
        '<span class="emblem e{} {}">{}</span>', number % EMBLEM_COLOURS, size, glyph
    )
