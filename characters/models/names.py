"""When two spellings are one account name. Python decides, since databases and locales differ."""

from unicodedata import normalize


def folded(name: str) -> str:
    """The name without its letter case, and with one way of writing each accented letter."""
    caseless = normalize("NFKC", normalize("NFKC", name).casefold())
    # A Turkish keyboard capitalises i as a dotted I, and has a dotless i whose capital is I.
    dotted = caseless.replace("i\N{COMBINING DOT ABOVE}", "i")
    return dotted.replace("\N{LATIN SMALL LETTER DOTLESS I}", "i")
