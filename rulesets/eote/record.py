"""What Edge of the Empire adds to a campaign's record."""

from rulesets.core.record import Record

RECORD = Record(
    advance_kinds=(
        ("skill", "Skills"),
        ("talent", "Talents"),
        ("specialization", "Specializations"),
    ),
    # There is one pilot's chair, so whoever comes back must take a station again.
    released=("station", "obligation_strain"),
)
