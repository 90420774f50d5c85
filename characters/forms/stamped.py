"""Forms that edit what two GMs might both have open."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms

from characters.forms.base import Form, refusals
from characters.operations.evenings import Overtaken


class StampedForm(Form):
    stamp = forms.CharField(widget=forms.HiddenInput, required=False)

    @contextmanager
    def saving(self) -> Iterator[None]:
        """If someone else got there first, warn once and keep what was typed."""
        with refusals(self):
            try:
                yield
            except Overtaken as error:
                self.data = {**{name: self.data[name] for name in self.data}, "stamp": error.stamp}
                raise
