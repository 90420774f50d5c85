"""The item page: which item it is about, what fills its form, and what saving will do."""

from contextlib import suppress
from functools import cached_property
from urllib.parse import urlencode
from uuid import UUID

from django.urls import reverse

from characters.access import CharacterAccess
from characters.models import AdvanceRequest
from characters.queries.builds import load
from characters.queries.item_requests import Waiting, asked_in, numbers_wait, waiting_changes
from rulesets.core import Item
from rulesets.core.gear import wares
from rulesets.core.gear.own_numbers import has_same_numbers
from rulesets.core.gear.pieces import fault_of


class ItemPage:
    """With no `name` it is for a new item.

    `saved_as` is what this same form called the item when it was sent before, so that a form which
    is sent again after Back follows it.
    """

    def __init__(
        self,
        character_access: CharacterAccess,
        name: str,
        *,
        saved_as: str = "",
        request_id: str = "",
        guesses: bool = True,
    ) -> None:
        self.character_access = character_access
        self.character = character_access.character
        self.build = load(self.character).build
        self.saved_as = saved_as
        self._request_id = request_id
        self._guesses = guesses
        held = {item.name: item for item in self.build.gear}
        self.name = saved_as if name and saved_as in held else name
        self.stack = held.get(self.name)
        self.waits = numbers_wait(character_access)

    @property
    def is_gone(self) -> bool:
        return bool(self.name) and self.stack is None

    @property
    def url(self) -> str:
        """Where the form goes. What was typed for an item that has gone can become a new one."""
        url = reverse("item", args=[self.character.pk])
        return f"{url}?{urlencode({'name': self.name})}" if self.stack else url

    @property
    def fault(self) -> str:
        return fault_of(self.build.rules, self.stack) if self.stack else ""

    @cached_property
    def _all_waiting(self) -> list[Waiting]:
        return waiting_changes(self.character) if self.character.campaign_id else []

    @cached_property
    def waiting(self) -> Waiting | None:
        """The request about this item that waits for the GM."""
        if self.stack is None:
            asked = self._named_request
            return asked if asked and asked.request.is_pending else None
        about = (one for one in self._all_waiting if not one.is_new and one.name == self.name)
        return next(about, None)

    @cached_property
    def _named_request(self) -> Waiting | None:
        requests = self.character.requests.filter(kind=AdvanceRequest.Kind.GEAR)
        with suppress(ValueError):
            for asked in map(asked_in, requests.filter(pk=UUID(self._request_id))):
                if self.name == ("" if asked.is_new else asked.name):
                    return asked
        return None

    @cached_property
    def revised(self) -> Waiting | None:
        """The request whose numbers fill the form. A GM is shown the item as it is."""
        asked = self._named_request or (self.waiting if self.waits else None)
        if asked is None:
            return None
        key = asked.change.after.key
        is_to_be_had = key in ("", self.stack and self.stack.key) or key in wares(self.build)
        return asked if is_to_be_had else None

    @cached_property
    def guess(self) -> Item | None:
        stack = self.stack
        if stack is None or not stack.is_plain or self.revised or self.waiting or not self._guesses:
            return None
        guess = self.build.ruleset.gear.guess(self.build.rules, stack)
        return guess if guess and not has_same_numbers(guess, stack) else None

    @property
    def suggested(self) -> Item | None:
        if self.revised:
            return self.revised.change.after
        return self.guess and self.guess.but(name=self.name)

    def adds_a_second(self, item: Item) -> bool:
        """Whether this form has already added an item, which saving it again would not replace."""
        if self.stack or not self.saved_as:
            return False
        waiting = [one.name for one in self._all_waiting if one.is_new]
        return not (item.name == self.saved_as and item.name in waiting)
