"""Templates are indented for people to read. Browsers are sent them without it."""

import re

from django.template import Origin
from django.template.loaders import filesystem

_INDENT = re.compile(r"^[ \t]+", re.MULTILINE)
_ONLY_LOGIC = re.compile(
    r"^(\{% (?:if|elif|else|endif|for|empty|endfor|with|endwith)\b[^%\n]*%\}|\{#[^\n]*#\})\n",
    re.MULTILINE,
)


class Loader(filesystem.Loader):
    """Drops indentation, and the line break after a line that only branches, loops or comments.

    The line break before such a line stays, so no two words run together.
    """

    def get_contents(self, origin: Origin) -> str:
        return _ONLY_LOGIC.sub(r"\1", _INDENT.sub("", super().get_contents(origin)))
