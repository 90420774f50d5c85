"""A form field for a choice from a list that homebrew may make long."""

from typing import Any

from django import forms
from django.utils.safestring import SafeString

from characters.presenters.long_lists import DropDown


class DropDownInput(forms.Select):
    def __init__(self, drop_down: DropDown, blank: str) -> None:
        super().__init__()
        self.drop_down = drop_down
        self.blank = blank

    def __deepcopy__(self, memo: Any) -> "DropDownInput":
        return self

    def use_required_attribute(self, initial: Any) -> bool:
        return True

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        return self.drop_down.select({**(attrs or {}), "name": name}, str(value), ("", self.blank))


class DropDownField(forms.ChoiceField):
    """Takes any of the list's options, whether or not the page showed it."""

    def __init__(self, drop_down: DropDown, blank: str, **kwargs: Any) -> None:
        def choices() -> list[tuple[str, str]]:
            return [("", blank), *((option[0], option[1]) for option in drop_down.options)]

        super().__init__(choices=choices, widget=DropDownInput(drop_down, blank), **kwargs)
        self.drop_down = drop_down

    def valid_value(self, value: Any) -> bool:
        return str(value) in self.drop_down.by_value
