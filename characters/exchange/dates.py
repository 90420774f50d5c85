"""Dates as spreadsheets write them, found inside a heading. Doubt is never settled by a guess."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

from rulesets.core import BadInput

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<name>{'|'.join(_MONTHS)})[a-z]*\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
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
    """The last date of the first form that fits, since a title before it may look like one."""
    if len(text) < _SHORTEST:
        return None
    for form in _FORMS:
        matches = list(form.finditer(text))
        if matches:
            return matches[-1]
    return None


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
    if "serial" in match.groupdict():
        return _SERIAL_EPOCH + timedelta(int(match["serial"])), rest
    day, month = _day_and_month(match, order)
    try:
        return date(_full_year(int(match["year"])), month, day), rest
    except ValueError:
        raise BadInput(f"“{match[0]}” is not a day of the calendar.") from None


def _day_and_month(match: re.Match[str], order: str) -> tuple[int, int]:
    parts = match.groupdict()
    if "name" in parts:
        return int(parts["day"]), _MONTHS.index(parts["name"].lower()) + 1
    if "month" in parts:
        return int(parts["day"]), int(parts["month"])
    first = int(parts["first"])
    second = int(parts["second"])
    if not order and first != second:
        raise BadInput(f"Does “{match[0]}” give the day or the month first? Choose, and retry.")
    if order == "dmy":
        return first, second
    return second, first


def _full_year(year: int) -> int:
    """Two digits stand for a year from 1970 to 2069."""
    if year > 99:
        return year
    if year >= 70:
        return 1900 + year
    return 2000 + year
