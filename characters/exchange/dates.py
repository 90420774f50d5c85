"""Dates as spreadsheets write them, found inside a heading. Doubt is never settled by a guess."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

from rulesets.core import BadInput

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<name>{'|'.join(_MONTHS)})[a-z]*\.?"
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<year>\d{4}|\d\d)"
_WEEKDAY = r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?,? )?"
_TIME = r"(?:[T ]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?:Z|[+-]\d\d:?\d\d)?)?"
_FORMS = [
    re.compile(rf"\(?\b{_WEEKDAY}{form}{_TIME}(?!\d)\)?", re.I | re.ASCII)
    for form in (
        r"(?P<year>\d{4})[-/. ](?P<month>\d\d?)[-/. ](?P<day>\d\d?)",
        r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)",
        rf"(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark){_YEAR}",
        rf"{_DAY}[-/. ]+{_MONTH}[-/, ]+{_YEAR}",
        rf"{_MONTH} {_DAY},? {_YEAR}",
        r"^(?P<serial>[3-7]\d{4})(?:[.,]0+)?$",
    )
]
_SHORTEST = 5
_SERIAL_EPOCH = date(1899, 12, 30)  # a date that lost its format is a count of days from here


def _search(text: str) -> re.Match[str] | None:
    """The last of its form, since a title before it may look like a date too."""
    if len(text) < _SHORTEST:
        return None
    found = (list(form.finditer(text)) for form in _FORMS)
    return next((matches[-1] for matches in found if matches), None)


def has_date(text: str) -> bool:
    return _search(text) is not None


def date_order(texts: Iterable[str]) -> str:
    """`dmy` or `mdy` if the dates themselves show which, and otherwise nothing."""
    orders = set()
    for match in filter(None, map(_search, texts)):
        if "first" in match.groupdict():
            if int(match["first"]) > 12 or match["mark"] == ".":
                orders.add("dmy")
            elif int(match["second"]) > 12:
                orders.add("mdy")
    return orders.pop() if len(orders) == 1 else ""


def find_date(text: str, order: str) -> tuple[date | None, str]:
    """The date in a text, and the text without it."""
    text = " ".join(text.split())
    match = _search(text)
    if match is None:
        return None, text
    rest = f"{text[: match.start()]} {text[match.end() :]}".strip(" '")
    parts = match.groupdict()
    if "serial" in parts:
        return _SERIAL_EPOCH + timedelta(int(parts["serial"])), rest
    if "first" in parts:
        pair = parts["first"], parts["second"]
        if not order and int(pair[0]) != int(pair[1]):
            raise BadInput(f"Does “{match[0]}” give the day or the month first? Choose, and retry.")
        parts["day"], parts["month"] = pair if order == "dmy" else pair[::-1]
    month = _MONTHS.index(parts["name"].lower()) + 1 if "name" in parts else int(parts["month"])
    year = int(parts["year"])
    year += 0 if year > 99 else 1900 if year >= 70 else 2000
    try:
        return date(year, month, int(parts["day"])), rest
    except ValueError:
        raise BadInput(f"“{match[0]}” is not a day of the calendar.") from None
