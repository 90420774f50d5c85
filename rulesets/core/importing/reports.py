"""A reading's remarks, as a page or the command shows them."""

from collections.abc import Sequence

from rulesets.core.importing.account import Account
from rulesets.core.importing.reading import TOPICS, Remark


def is_understood(remarks: Sequence[Remark], account: Account | None) -> bool:
    """Whether every part was read, with no guess, default or loss."""
    parts = account.parts if account else ()
    is_read = all(part.standing == "read" for part in parts)
    return is_read and all(remark.topic == "renamed" for remark in remarks)


def report_of(remarks: Sequence[Remark], account: Account | None) -> dict[str, list[str]]:
    """Remarks under their headings, the weightiest first, and then a text's tally."""
    lines = {part.id: f"Line {part.line}: " for part in account.parts} if account else {}
    report = {}
    for topic, heading in TOPICS.items():
        said = [lines.get(r.part, "") + r.text for r in remarks if r.topic == topic]
        if said:
            report[heading] = list(dict.fromkeys(said))
    if account and is_understood(remarks, account):
        report["Summary"] = [f"Everything was understood. {account.tally}"]
    elif account:
        report["Summary"] = [account.tally]
    return report
