"""Tags for the fields of a sheet's forms. docs/rulesets.md shows them in use.

Any further argument becomes an attribute: `aria_label` is written `aria-label`, True stands
alone, and False or None is left out. `of` makes an `id` unique to one of a list of things.
"""

from collections.abc import Iterable, Mapping
from html import escape

from django import template
from django.utils.safestring import SafeString

from characters.presenters.builder_cards import anchor

register = template.Library()


def text(value: object) -> str:
    """A value made safe for HTML. This is quicker than Django's `conditional_escape`."""
    return value if isinstance(value, SafeString) else escape(str(value))


def _attributes(given: Mapping[str, object]) -> str:
    written = []
    for name, value in given.items():
        if value is None or value is False or name == "of":
            continue
        if name == "id" and "of" in given:
            value = f"{value}-{_id_ending(given['of'])}"
        attribute = name.replace("_", "-")
        written.append(f" {attribute}" if value is True else f' {attribute}="{text(value)}"')
    return "".join(written)


def _id_ending(thing: object) -> str:
    """A plain key as it is, and a fingerprint of anything else."""
    written = str(thing)
    if written.isascii() and written.replace("-", "").replace("_", "").isalnum():
        return written
    return anchor(written)


def _class(*names: str) -> str:
    return _attributes({"class": " ".join(filter(None, names)) or None})


@register.simple_tag
def hidden(**values: object) -> SafeString:
    """A hidden input for each argument."""
    inputs = (
        f'<input type="hidden" name="{name}" value="{text(v)}">' for name, v in values.items()
    )
    return SafeString("".join(inputs))


@register.simple_tag(name="input")
def text_input(name: str, *, numeric: bool = False, css: str = "", **more: object) -> SafeString:
    """A box to type in, with no label of its own. A `numeric` one brings up a phone's digits."""
    usual = {"type": "text", "name": name, "inputmode": "numeric" if numeric else None}
    return SafeString(f'<input{_class(css)}{_attributes(usual | more)} autocomplete="off">')


@register.simple_tag
def field(
    label: object,
    name: str,
    *,
    numeric: bool = False,
    css: str = "",
    layout: str = "",
    **more: object,
) -> SafeString:
    """An `input` under its label. `css` is for the box, and `layout` for the two together."""
    box = text_input(name, numeric=numeric, css=css, **more)
    return SafeString(f"<label{_class('field', layout)}><span>{text(label)}</span>{box}</label>")


@register.simple_block_tag
def checkbox(
    content: str, name: str, on: object = False, *, layout: str = "", **more: object
) -> SafeString:
    """A check box, labelled with the block. It sends 1 unless given a `value`."""
    box = _attributes({"type": "checkbox", "name": name, "value": 1, "checked": bool(on)} | more)
    return SafeString(f"<label{_class('check', layout)}><input{box}>{text(content)}</label>")


@register.simple_block_tag
def radio(content: str, name: str, value: object, chosen: object, **more: object) -> SafeString:
    """One button of a `.segmented` control, labelled with the block."""
    usual = {"type": "radio", "name": name, "value": str(value), "checked": value == chosen}
    return SafeString(f"<label><input{_attributes(usual | more)}>{text(content)}</label>")


@register.simple_tag
def radios(stem: str, name: str, choices: Iterable[object], chosen: object) -> SafeString:
    """A `radio` for each choice, labelled with its value, which also ends its id."""
    start = f'<label><input type="radio" name="{text(name)}"'
    buttons = []
    for choice in choices:
        value = str(choice)
        checked = " checked" if choice == chosen else ""
        rest = f'value="{escape(value)}"{checked} id="{escape(f"{stem}-{value}")}"'
        buttons.append(f"{start} {rest}>{escape(value.capitalize())}</label>")
    return SafeString("".join(buttons))


@register.simple_block_tag
def choice(
    content: str, label: object, name: str, *, layout: str = "", **more: object
) -> SafeString:
    """A short drop-down under its label, with the block's `option`s. `select` is for long ones."""
    drop_down = f"<select{_attributes({'name': name, **more})}>{text(content)}</select>"
    return SafeString(
        f"<label{_class('field', layout)}><span>{text(label)}</span>{drop_down}</label>"
    )


@register.simple_tag
def option(value: object, label: object, chosen: object = None) -> SafeString:
    """An entry of a `choice`, which is selected if its value is the `chosen` one."""
    selected = " selected" if value == chosen else ""
    return SafeString(f'<option value="{text(value)}"{selected}>{text(label)}</option>')
