"""Reading a play action's form, as a sheet or the table sends it."""

from django.http import QueryDict

from rulesets.core.play import Params


def posted_params(data: QueryDict) -> Params:
    """A lone button carries its fields in `do`, written as a query string."""
    return Params(dict(data.lists()) | dict(QueryDict(data.get("do", "")).lists()))
