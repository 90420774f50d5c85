"""XML from strangers: no entities, and limits on size and nesting."""

import re
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from rulesets.core.errors import BadInput
from rulesets.core.file import MAX_DEPTH

MAX_TAGS = 300_000

_DECLARATION = re.compile(r"\s*<\?xml[^>]{0,200}\?>", re.IGNORECASE)
_CUT_OFF = (3, 5, 6)  # expat's codes for no element, an unclosed token and a partial character


class _Tree:
    """Builds elements as expat finds them. No format that is read here uses attributes."""

    def __init__(self) -> None:
        self.builder = TreeBuilder()
        self.depth = 0
        self.tags: dict[str, str] = {}

    def start(self, name: str, attributes: object) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise BadInput(f"The file nests more than {MAX_DEPTH} levels deep.")
        if name not in self.tags:
            self.tags[name] = name.rpartition(":")[2].lower()
        self.builder.start(self.tags[name], {})

    def end(self, name: str) -> None:
        self.depth -= 1
        self.builder.end(self.tags[name])


def _refuse_doctype(*_: object) -> None:
    """Refuse any DOCTYPE, which is the only place where entities can be declared."""
    raise BadInput("The XML has a DOCTYPE or entities, which are not read.")


def tags_in(text: str) -> int:
    """Counted without parsing. An attribute or a reference costs about as much, so it counts."""
    return text.count("<") + text.count("=") + text.count("&")


def read_xml(text: str, limit: int = MAX_TAGS) -> Element:
    """The root element. Names are put in lower case, without their namespaces."""
    if tags_in(text) > limit:
        raise BadInput(f"The file is over the limit of {limit:,} XML tags.")
    # The text is decoded already, so the encoding that it declares no longer holds.
    declared = _DECLARATION.match(text)
    body = "\n" * declared[0].count("\n") + text[declared.end() :] if declared else text
    tree = _Tree()
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = _refuse_doctype
    parser.StartElementHandler = tree.start
    parser.EndElementHandler = tree.end
    parser.CharacterDataHandler = tree.builder.data
    try:
        parser.Parse(body, True)
    except expat.ExpatError as error:
        cut = error.code in _CUT_OFF
        cause = "it ends too soon, so it may be cut off" if cut else str(error).partition(":")[0]
        raise BadInput(f"This is not valid XML: {cause} (line {error.lineno}).") from None
    return tree.builder.close()


def each(element: Element, path: str) -> list[Element]:
    """The elements at a path of tags, which match in any letter case."""
    return element.findall(path.lower())


def text_at(element: Element, path: str) -> str:
    return (element.findtext(path.lower()) or "").strip()


def texts_at(element: Element, path: str) -> list[str]:
    return [(found.text or "").strip() for found in each(element, path)]


def flag_at(element: Element, path: str) -> bool:
    return text_at(element, path).lower() in ("true", "1")


def number_at(element: Element, path: str) -> int:
    """The whole number at a path, or 0 if there is no such element."""
    written = text_at(element, path) or "0"
    if not re.fullmatch(r"[+-]?\d{1,10}", written, re.ASCII):
        raise BadInput(f"{path} must be a whole number, not {written[:30]!r}.")
    return int(written)
