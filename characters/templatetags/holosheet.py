"""Tags and filters that every template has. docs/rulesets.md shows them in use."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from functools import cache, lru_cache
from itertools import groupby
from typing import Any

from django import template
from django.template import Context
from django.template.base import Node, Parser, TextNode, Token
from django.template.library import SimpleNode
from django.templatetags.static import static as static_url
from django.utils import timezone
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from characters.middleware.owners import owners_of
from characters.middleware.presses import typed_words
from characters.models import AdvanceRequest, Character, LedgerEntry, User
from characters.presenters.approval_queue import waiting_count
from characters.presenters.builder_cards import anchor
from characters.queries.ledger_history import reason_for
from rulesets.core import Build, Ruleset, values
from rulesets.core.choices import Budget, Stepper
from rulesets.core.play import Bar

register = template.Library()

EMBLEMS = ("orbit", "mountain", "sparkle", "compass", "rocket", "moon-star", "hexagon", "radar")
EMBLEM_COLOURS = 7
MOST_METER_PIPS = 36

register.filter("anchor", anchor)


@register.filter
def percent(chance: float) -> str:
    return values.percent(chance)


@register.filter
def width(share: float) -> str:
    """A share of 1 as a CSS length."""
    return f"{min(max(share, 0), 1):.1%}"


@register.filter
def chance_bar(chance: float) -> SafeString:
    """A small bar and a percentage."""
    bar = f'<span class="bar"><i style="width:{width(chance)}"></i></span>'
    return SafeString(f'<span class="chance">{bar}{percent(chance).replace("<", "&lt;")}</span>')


@register.filter
def thousands(number: int | str) -> str:
    return f"{number:,}".replace("-", "−") if isinstance(number, int) else number


@register.filter
def signed(number: int | str) -> str:
    return f"{number:+,}".replace("-", "−") if isinstance(number, int) else number


@register.filter
def drawn(shown: object) -> object:
    """A `Drawn` value as its symbols, and anything else as it is."""
    if not isinstance(shown, values.Drawn):
        return shown
    return _symbols(shown.sprite, shown.symbols, shown.spoken)


@lru_cache(maxsize=1024)
def _symbols(sprite: str, symbols: tuple[str, ...], spoken: str) -> SafeString:
    uses = ((static(sprite), symbol) for symbol in symbols)
    marks = format_html_join("", '<svg><use href="{}#{}"/></svg>', uses)
    return format_html('<span class="drawn" role="img" aria-label="{}">{}</span>', spoken, marks)


@register.filter
def is_own(request: AdvanceRequest, user: User) -> bool:
    return request.is_own(user)


@register.filter
def in_brief(request: AdvanceRequest) -> str:
    """What a request asks for, in a few words: the last step bought in each trait."""
    if lines := request.quote.get("lines"):
        by_trait = groupby(lines, key=lambda line: line.get("trait"))
        return ", ".join(list(steps)[-1]["label"] for _, steps in by_trait)
    if changes := request.quote.get("changes"):
        return ", ".join(f"{change['label']} to {change['after']}" for change in changes)
    return request.get_kind_display().lower()


@register.filter
def counted(terms: Sequence[values.Term]) -> list[values.Term]:
    """The terms of a working that count towards its total."""
    return [term for term in terms if term.counted]


@register.filter
def name_at(character: Character, moment: datetime) -> str:
    return character.name_at(moment)


@register.simple_tag(takes_context=True)
def reason_of(context: Context, entry: LedgerEntry) -> str:
    """An entry's reason, if the page's reader may see it. The page has a `seat` or a `table`."""
    place = context.get("character_access") or context["campaign_access"]
    return reason_for(entry, place.user, is_gm=place.is_gm)


@register.filter
def ago(since: str) -> str:
    """The leading part of `timesince`, as a phrase."""
    return "just now" if since.startswith("0") else f"{since.split(',')[0]} ago"


@register.filter
def rank_or_tick(value: values.Value, build: Build) -> int | str:
    """A trait's number, or a tick for something that is simply held."""
    return build.ruleset.listed_rank(build, value)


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
        return SimpleNode(draw, False, [argument], {}, as_name[-1] if as_name else None)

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


@register.simple_tag
@cache
def pips(filled: int, total: int, group: int = 0, owned: int = 0) -> SafeString:
    """A track of slanted pips. Any `filled` past `total` are drawn as an excess."""
    marks = []
    for n in range(min(max(total, filled), 120)):
        state = "over" if n >= total else "own" if n < owned else "on" if n < filled else ""
        names = f"{state} gap" if group and n and n % group == 0 else state
        marks.append(f'<i class="{names.strip()}"></i>' if names else "<i></i>")
    return mark_safe(f'<span class="pips" aria-hidden="true">{"".join(marks)}</span>')


@register.simple_tag
def track(stepper: Stepper) -> SafeString:
    bought = min(stepper.value - stepper.low, stepper.pips)
    return pips(stepper.owned + bought, stepper.owned + stepper.pips, stepper.group, stepper.owned)


@register.simple_tag
def meter(budget: Budget) -> SafeString:
    spent, total, group = budget.spent, budget.total, budget.group
    if total > MOST_METER_PIPS and group:
        spent, total, group = -(-spent // group), -(-total // group), 0
    if 0 < max(total, spent) <= MOST_METER_PIPS + 6:
        return pips(spent, total, group)
    share = width(spent / total if total else 0)
    return format_html('<span class="bar"><i style="width:{}"></i></span>', share)


@register.inclusion_tag("components/chart.html")
def chart(bars: Sequence[Bar], caption: str = "") -> dict[str, Any]:
    top = max((bar.chance for bar in bars), default=0) or 1
    every = -(-len(bars) // 13)
    columns = [(bar, bar.chance / top, bar.rolled or n % every == 0) for n, bar in enumerate(bars)]
    return {"columns": columns, "caption": caption, "dense": every > 1}


@register.simple_tag
def die(face: int, state: str = "", caption: str = "") -> SafeString:
    """A six-sided die. `state` is `hit`, `gold`, `bad` or `dropped`."""
    return format_html(
        '<span class="die {}"><svg role="img" aria-label="{}"><use href="{}#d{}"/></svg>{}</span>',
        *(state, face, static("img/dice.svg"), face, caption),
    )


@register.simple_tag(takes_context=True)
def page_facts(context: Context) -> SafeString:
    """Attributes that tell the scripts whose page this is, its time zone, and how it was asked."""
    request = context.get("request")
    if request is None:
        return SafeString("")
    facts = dict(zip(("data-owner", "data-former-owner"), owners_of(request), strict=False))
    offset = timezone.localtime().utcoffset() or timedelta()
    facts["data-utc-offset"] = str(int(offset.total_seconds()))
    if request.method == "GET":
        facts["data-fetched"] = ""
    return format_html_join(" ", '{}="{}"', facts.items())


@register.simple_tag(takes_context=True)
def typed_text(context: Context) -> str:
    request = context.get("request")
    return typed_words(request) if request else ""


@register.simple_tag(takes_context=True)
def waiting(context: Context) -> int:
    user = context.get("user")
    return waiting_count(user) if isinstance(user, User) and not user.is_guest else 0
