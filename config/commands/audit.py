"""`holosheet audit`"""

from argparse import ArgumentParser, Namespace

from config.startup import django_running
from rulesets.core.text import counted


def add_arguments(parser: ArgumentParser) -> None:
    """It takes none."""


def run(arguments: Namespace) -> int:
    with django_running():
        from characters.queries.audit import audit

        count, faults = audit()
    for fault in faults:
        print(fault)
    verdict = counted(len(faults), "fault") if faults else "clean"
    print(f"Audited {counted(count, 'character')}: {verdict}.")
    return 1 if faults else 0
