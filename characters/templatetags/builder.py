"""Tags for the control in a row of the builder. A step has hundreds, and an include is slower.

A row's label has the id `<anchor>l`, and its control `<anchor>c`.
"""

from django import template
from django.template import Context
from django.utils.safestring import SafeString

from characters.forms.builder import OPTION
from characters.presenters.builder_cards import BuilderRow
from characters.templatetags.fields import text
from characters.templatetags.figures import track
from characters.templatetags.lists import select
from rulesets.core.choices import Adder, Pick, Select, Stepper, Text, Toggle

register = template.Library()


@register.simple_tag(takes_context=True)
def row_control(context: Context, line: BuilderRow) -> SafeString:
    """Whichever control the row has, if any."""
    control = line.row.control
    match control:
        case Stepper():
            html = _stepper(line, control)
        case Toggle() | Pick():
            html = f'<label class="check">{tick(line)}</label>'
        case Select():
            html = select(
                context, control.options, control.value, id=f"{line.anchor}c", name=control.field
            )
        case Adder():
            html = _adder(context, line, control)
        case Text():
            html = _text_box(line, control)
        case None:
            html = ""
    return SafeString(html)


@register.simple_tag
def tick(line: BuilderRow) -> SafeString:
    """The check box of a `Toggle`, or the radio button of a `Pick`."""
    control = line.row.control
    assert isinstance(control, Toggle | Pick)
    if isinstance(control, Pick):
        attributes = f'type="radio" value="{text(control.option)}"'
    else:
        attributes = 'type="checkbox" value="1"'
    if control.value:
        attributes += " checked"
    if control.disabled:
        attributes += " disabled"
    return SafeString(f'<input id="{line.anchor}c" name="{text(control.field)}" {attributes}>')


def _stepper(line: BuilderRow, stepper: Stepper) -> str:
    """Minus and plus around the pips or the number. Without scripts it is a box for the number."""
    limits = f'data-low="{stepper.low}" data-high="{stepper.high}"'
    if stepper.first:
        limits += f' data-first="{stepper.first}"'
    box = (
        f'<input id="{line.anchor}c" class="no-js" type="number" name="{text(stepper.field)}" '
        f'value="{stepper.value}" {limits}>'
    )
    shown = track(stepper) if stepper.pips else f'<output class="js-only">{stepper.value}</output>'
    label = line.row.label
    minus = _step_button("−", -1, f"Lower {label}", at_limit=stepper.value <= stepper.low)
    plus = _step_button("+", 1, f"Raise {label}", at_limit=stepper.value >= stepper.high)
    return (
        f'<span class="stepper" role="group" aria-labelledby="{line.anchor}l">'
        f"{minus}{box}{shown}{plus}</span>"
    )


def _step_button(sign: str, step: int, label: str, *, at_limit: bool) -> str:
    disabled = "true" if at_limit else "false"
    return (
        f'<button type="button" class="js-only" data-step="{step}" aria-label="{text(label)}" '
        f'aria-disabled="{disabled}">{sign}</button>'
    )


def _adder(context: Context, line: BuilderRow, adder: Adder) -> str:
    """A text box and an Add button, after a drop-down if there are options."""
    label = line.row.label
    drop_down = ""
    if adder.options:
        drop_down = select(
            context,
            adder.options,
            id=f"{line.anchor}o",
            name=adder.field + OPTION,
            aria_label=f"{label}: which",
        )
    hints = _hints(line, adder)
    box = f'<input id="{line.anchor}c" type="text" name="{text(adder.field)}" {hints}>'
    return f'{drop_down}{box}<button class="button" aria-label="Add: {text(label)}">Add</button>'


def _text_box(line: BuilderRow, box: Text) -> str:
    name = text(box.field)
    value = text(box.value)
    hints = _hints(line, box)
    if box.multiline:
        return f'<textarea id="{line.anchor}c" name="{name}" rows="5" {hints}>{value}</textarea>'
    short = ' class="short" autocapitalize="characters"' if box.short else ""
    return f'<input id="{line.anchor}c" type="text"{short} name="{name}" value="{value}" {hints}>'


def _hints(line: BuilderRow, box: Text | Adder) -> str:
    """The attributes that show a box's placeholder, and whether its text was refused."""
    hints = f'placeholder="{text(box.placeholder)}"'
    if line.error:
        hints += ' aria-invalid="true"'
    return hints
