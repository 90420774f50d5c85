"""Reading a play action's form, as a sheet or the table sends it."""

from collections.abc import Collection

from django.http import QueryDict

from rulesets.core.play import Params

NOT_OF_THE_PRESS = ("csrfmiddlewaretoken", "key", "do")


def _fields(data: QueryDict) -> dict[str, list[str]]:
    """A lone button carries its fields in `do`, written as a query string."""
    return dict(data.lists()) | dict(QueryDict(data.get("do", "")).lists())


def posted_params(data: QueryDict) -> Params:
    return Params(_fields(data))


def posted_press(data: QueryDict, without: Collection[str]) -> QueryDict:
    """The fields with which a lone button would make this press again."""
    press = QueryDict(mutable=True)
    for name, values in _fields(data).items():
        if name not in (*NOT_OF_THE_PRESS, *without):
            press.setlist(name, values)
    return press
