"""Tags and filters that draw numbers: as text, bars, pips, charts and dice."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from math import ceil
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from characters.templatetags.images import static
from rulesets.core import Build, values
from rulesets.core.choices import Budget, Stepper
from rulesets.core.play import Bar

register = template.Library()

MOST_PIPS = 120
MOST_METER_PIPS = 36
MOST_CHART_LABELS = 13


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
def unbroken(text: str) -> str:
    """Keeps each number on the same line as the word after it."""
    return re.sub(r"(?<=\d) (?=\w)", "\N{NO-BREAK SPACE}", text)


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
def rank_or_tick(value: values.Value, build: Build) -> int | str:
    """A trait's number, or a tick for something that is simply held."""
    return build.ruleset.listed_rank(build, value)


@register.simple_tag
@cache
def pips(filled: int, total: int, group: int = 0, owned: int = 0) -> SafeString:
    """A track of slanted pips. Any `filled` past `total` are drawn as an excess."""
    marks = []
    for place in range(min(max(total, filled), MOST_PIPS)):
        classes = []
        if place >= total:
            classes.append("over")
        elif place < owned:
            classes.append("own")
        elif place < filled:
            classes.append("on")
        if group and place and place % group == 0:
            classes.append("gap")
        marks.append(f'<i class="{" ".join(classes)}"></i>' if classes else "<i></i>")
    return mark_safe(f'<span class="pips" aria-hidden="true">{"".join(marks)}</span>')


@register.simple_tag
def track(stepper: Stepper) -> SafeString:
    bought = min(stepper.value - stepper.low, stepper.pips)
    return pips(stepper.owned + bought, stepper.owned + stepper.pips, stepper.group, stepper.owned)


@register.simple_tag
def meter(budget: Budget) -> SafeString:
    """A budget as pips, or as a pip for each group of them, or if that is too many as a bar."""
    spent = budget.spent
    total = budget.total
    group = budget.group
    if total > MOST_METER_PIPS and group:
        spent = ceil(spent / group)
        total = ceil(total / group)
        group = 0
    if 0 < max(total, spent) <= MOST_METER_PIPS + 6:
        return pips(spent, total, group)
    share = width(spent / total if total else 0)
    return format_html('<span class="bar"><i style="width:{}"></i></span>', share)


@register.inclusion_tag("components/chart.html")
def chart(bars: Sequence[Bar], caption: str = "") -> dict[str, Any]:
    top = max((bar.chance for bar in bars), default=0) or 1
    every = ceil(len(bars) / MOST_CHART_LABELS)  # one column in this many has a label
    columns = [(bar, bar.chance / top, bar.rolled or n % every == 0) for n, bar in enumerate(bars)]
    return {"columns": columns, "caption": caption, "dense": every > 1}


@register.simple_tag
def die(face: int, state: str = "", caption: str = "") -> SafeString:
    """A six-sided die. `state` is `hit`, `gold`, `bad` or `dropped`."""
    return format_html(
        '<span class="die {}"><svg role="img" aria-label="{}"><use href="{}#d{}"/></svg>{}</span>',
        state,
        face,
        static("img/dice.svg"),
        face,
        caption,
    )
