"""What D6 adds to a campaign's record."""

from rulesets.core.record import Record

RECORD = Record(
    advance_kinds=(
        ("attribute", "Attributes"),
        ("skill", "Skills"),
        ("specialization", "Specializations"),
        ("advanced-skill", "Advanced skills"),
        ("improvement", "Ship improvements"),
        ("part", "Ship parts"),
    )
)
