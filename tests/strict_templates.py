"""Notices a template that names something that is not there. `conftest.py` then fails the test.

Django would draw nothing, or take the `else`. A key of a plain dict or a member of None may be
missing. So may a name that the template lists in a comment: `{# Optional: oob, title #}`.
"""

import re
import sys
from functools import cache
from pathlib import Path

from django.template.base import Node, Variable, VariableDoesNotExist

undefined = set()
_look_up = Variable._resolve_lookup


@cache
def _optional_names(path):
    listed = re.findall(r"\{# Optional: ([\w, ]+)", Path(path).read_text(encoding="utf-8"))
    return set(re.findall(r"\w+", " ".join(listed)))


def _node_being_drawn():
    frame = sys._getframe()
    while frame:
        node = frame.f_locals.get("self")
        if issubclass(type(node), Node) and hasattr(node, "origin"):
            return node
        frame = frame.f_back
    return None


def _judge(variable, context, name, holder):
    if holder is None or type(holder) in (dict, list, tuple):
        return
    if isinstance(holder, str) and not holder:  # an optional name that was passed along
        return
    node = _node_being_drawn()
    if node is None or "site-packages" in node.origin.name:
        return
    if holder is not context or name not in _optional_names(node.origin.name):
        undefined.add(f"{node.origin.template_name} has no {variable.var}")


def _look_up_strictly(variable, context):
    try:
        return _look_up(variable, context)
    except VariableDoesNotExist as error:
        _judge(variable, context, *error.params)
        raise


def install():
    Variable._resolve_lookup = _look_up_strictly
