"""Tags by which the pieces in templates/fight/ get what they draw."""

from collections.abc import Sequence
from itertools import groupby

from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.presenters.aim import Aim, Armoury, HitForm, Setting, setting_of
from characters.presenters.builder_cards import anchor
from characters.templatetags import fields
from rulesets.core.stat_lines import Field

register = template.Library()

GROUP = '<fieldset class="setting-group"><legend>{}</legend>{}</fieldset>'


@register.simple_tag(takes_context=True)
def aim_for(
    context: Context, aboard: object = False, part: str = "", weapon: str = ""
) -> Aim | None:
    """None for a reader, and where there is nothing to attack with."""
    armoury: Armoury | None = context.get("armoury")
    return armoury.aim(aboard=bool(aboard), part=part, weapon=weapon) if armoury else None


@register.simple_tag(takes_context=True)
def hit_form_for(context: Context, target: object = "", part: str = "") -> HitForm | None:
    armoury: Armoury | None = context.get("armoury")
    return armoury.hit_form(target=str(target or ""), part=part) if armoury else None


@register.simple_tag
def element_id(*parts: object) -> str:
    """An id that is the same whenever these parts are, whatever their text holds."""
    return anchor(" ".join(map(str, parts)))


@register.simple_tag
def controls(settings: Sequence[Setting], stem: str) -> SafeString:
    """A control for each setting, with those of one group under its heading."""
    drawn = []
    for group, members in groupby(settings, key=lambda setting: setting.field.group):
        inside = SafeString("".join(control(setting, stem) for setting in members))
        if group:
            inside = format_html(GROUP, group, inside)
        drawn.append(inside)
    return SafeString("".join(drawn))


@register.simple_tag
def control(setting: Setting, stem: str) -> SafeString:
    """A setting's tick, drop-down or box, with its label. `stem` starts its id."""
    one = setting.field
    if one.tick:
        return fields.checkbox(one.label, one.name, setting.text, id=stem, of=one.name)
    if one.options:
        options = (fields.option(str(key), name, setting.text) for key, name in one.options)
        return fields.choice(
            SafeString("".join(options)), one.label, one.name, id=stem, of=one.name
        )
    return fields.field(
        one.label,
        one.name,
        numeric=one.numeric and one.low >= 0,  # a phone's digits have no minus
        css="short",
        id=stem,
        of=one.name,
        value=setting.text,
        placeholder=one.typed,
        maxlength=12,
    )


@register.filter
def as_settings(asked: Sequence[Field]) -> list[Setting]:
    return [setting_of(field) for field in asked]
