"""What Ush's game adds to a campaign's record."""

from rulesets.core.record import Record

RECORD = Record(
    advance_kinds=(
        ("attribute", "Attributes"),
        ("skill", "Skills"),
        ("merit", "Merits"),
        ("schtick", "Schticks"),
    )
)
