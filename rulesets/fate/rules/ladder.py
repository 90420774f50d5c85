"""The ladder's words."""

LOWEST, HIGHEST = -2, 8
_WORDS = (
    "Terrible",
    "Poor",
    "Mediocre",
    "Average",
    "Fair",
    "Good",
    "Great",
    "Superb",
    "Fantastic",
    "Epic",
    "Legendary",
)


def word(rating: int) -> str:
    if rating < LOWEST:
        return "Worse than Terrible"
    return "Beyond Legendary" if rating > HIGHEST else _WORDS[rating - LOWEST]


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def rated(rating: int) -> str:
    """`Great (+4)`."""
    return f"{word(rating)} ({signed(rating)})"
