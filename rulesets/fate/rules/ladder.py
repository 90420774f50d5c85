"""The ladder: the word for each rating, from Terrible to Legendary."""

LOWEST = -2
HIGHEST = 8
FAIR = 2  # the usual difficulty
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
    if rating > HIGHEST:
        return "Beyond Legendary"
    return _WORDS[rating - LOWEST]


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def rated(rating: int) -> str:
    """A rating's word and number, as in `Great (+4)`."""
    return f"{word(rating)} ({signed(rating)})"
