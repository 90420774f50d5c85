"""What a page offers to press, and the fields that a person might send with it."""

import re
from dataclasses import dataclass, field
from html import unescape
from urllib.parse import parse_qs

# A sheet has thousands of elements, and html.parser would take longer than drawing it did.
TAG = re.compile(r"<(/?(?:form|button|input|select|option|textarea))\b([^>]*)>([^<]*)")
ATTRIBUTE = re.compile(r'([\w-]+)(?:="([^"]*)")?')
NUMBERS = (0, 1, 1, 1, 2, 2, 3, 4, 6, 12)
WORDS = ("Mist", "Mist", "1D", "2")


@dataclass
class Control:
    """An input, a drop-down or a button. A drop-down's `value` is its selected option."""

    attributes: dict
    options: list = field(default_factory=list)

    def __contains__(self, attribute):
        return attribute in self.attributes

    def __getitem__(self, attribute):
        return self.attributes.get(attribute, "")


@dataclass
class Offer:
    """A button, and the controls of the form that it sends."""

    button: Control
    controls: list

    @property
    def fixed(self):
        """The fields that nobody types: the hidden ones, and the button's own."""
        fields = {}
        for control in self.controls:
            if control["type"] == "hidden":
                fields.setdefault(control["name"], []).append(control["value"])
        if self.button["name"] == "do":
            fields |= parse_qs(self.button["value"], keep_blank_values=True)
        elif self.button["name"]:
            fields[self.button["name"]] = [self.button["value"]]
        return fields

    @property
    def action(self):
        return self.fixed["action"][-1]

    @property
    def enabled(self):
        return "disabled" not in self.button

    def filled(self, random, as_drawn=False):
        """The fields as sent by someone who changes a few of the controls, or most of them."""
        boldness = 0 if as_drawn else random.choice([0.1, 0.4, 0.8])
        fields = {}
        for control in self.controls:
            if control["type"] == "hidden" or "disabled" in control:
                continue
            value = _value(control, random, change=random.random() < boldness)
            if value is None:
                continue
            if control["type"] == "radio":
                fields[control["name"]] = [value]
            else:
                fields.setdefault(control["name"], []).append(value)
        return self.fixed | fields | self._button_only()

    def _button_only(self):
        return Offer(self.button, []).fixed


def _value(control, random, change):
    """What a control sends, or None."""
    if control["type"] in ("checkbox", "radio"):
        ticked = "checked" in control
        if change and random.random() < 0.5:
            ticked = control["type"] == "radio" or not ticked
        if not ticked:
            return None
        return control.attributes.get("value", "on")
    if control.options:
        if change:
            return random.choice(control.options)
        return control.attributes.get("value", control.options[0])
    must_type = "required" in control and not control["value"]
    if not must_type and (not change or control["name"] == "real"):
        return control["value"]
    if control["type"] == "number" or control["inputmode"] == "numeric":
        return str(random.choice(NUMBERS))
    return random.choice(WORDS)


def _control(written):
    return Control({name: unescape(value) for name, value in ATTRIBUTE.findall(written)})


def _add_option(select, option, text):
    value = option.attributes.get("value", unescape(text).strip())
    select.options.append(value)
    if "selected" in option:
        select.attributes["value"] = value


def offers_in(html):
    """Every button that sends an action, disabled or not."""
    offers = []
    controls = None  # of the action's form that is being read
    for tag, written, text in TAG.findall(html):
        control = _control(written)
        if tag == "button" and control["name"] == "aim":  # it only draws the page again
            continue
        if tag == "form" and "data-act" in control:
            controls = []
        elif tag == "/form":
            controls = None
        elif tag == "button" and control["form"] == "act":
            offers.append(Offer(control, []))
        elif controls is None or "form" in control:
            continue
        elif tag == "button" and control["type"] != "button":
            offers.append(Offer(control, controls))
        elif tag == "option":
            _add_option(controls[-1], control, text)
        elif tag in ("input", "select", "textarea"):
            controls.append(control)
    return offers
