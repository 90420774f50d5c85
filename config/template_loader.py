"""Finds the project's templates, and reads them without the indentation that is for people."""

import re
from collections.abc import Iterator
from pathlib import Path

from django.template import Origin
from django.template.loaders import filesystem

from rulesets import PACKAGES, get_ruleset

_INDENT = re.compile(r"^[ \t]+", re.MULTILINE)
_ONLY_LOGIC = re.compile(
    r"^(\{% (?:if|elif|else|endif|for|empty|endfor|with|endwith)\b[^%\n]*%\}"
    r"|\{#(?:(?!#\}).)*#\})\n",
    re.MULTILINE,
)


class Loader(filesystem.Loader):
    def get_template_sources(self, template_name: str) -> Iterator[Origin]:
        """A game may keep `rulesets/<key>/x.html` in its own package, as `templates/x.html`."""
        yield from super().get_template_sources(template_name)
        match Path(template_name).parts:
            case ("rulesets", key, *inner) if key in PACKAGES and ".." not in inner:
                path = get_ruleset(key).content_folder.parent.joinpath("templates", *inner)
                yield Origin(str(path), template_name, self)

    def get_contents(self, origin: Origin) -> str:
        """Drop indentation, and the line break after a line that only branches, loops or comments.

        The line break before such a line stays, so no two words run together.
        """
        return _ONLY_LOGIC.sub(r"\1", _INDENT.sub("", super().get_contents(origin)))
