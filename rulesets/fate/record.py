"""What Fate adds to a campaign's record."""

from rulesets.core.record import JournalField, JournalKind, Record
from rulesets.fate.rules import ladder

INTELLIGENCE = JournalField(
    "intelligence",
    "Intelligence",
    "What a spy network is up against: 0 or +1 where news travels freely.",
    tuple((rating, ladder.rated(rating)) for rating in range(ladder.HIGHEST + 1)),
)
ASPECTS = JournalField("aspects", "Aspects", "One on each line.")

RECORD = Record(
    advance_kinds=(
        ("skill", "Skills"),
        ("stunt", "Stunts"),
        ("aspect", "Aspects"),
        ("extra", "New extras"),
        ("extra-skill", "Extras' skills"),
        ("extra-aspect", "Extras' aspects"),
    ),
    journal_kinds=(JournalKind("planet", "Planet", "Planets", "globe", (INTELLIGENCE, ASPECTS)),),
)
