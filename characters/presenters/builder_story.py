"""The builder's story step, which the app adds to every game's own."""

from characters.models import Character
from rulesets.core.choices import Row, Section, Step, Text

STORY = "story"


def story_step(character: Character) -> Step:
    named = bool(character.name)
    if character.story:
        status = "Written"
    elif named:
        status = "Optional"
    else:
        status = "Needs a name"
    return Step(STORY, "Story", intro="A name is all that is required.", status=status, done=named)


def story_section(character: Character, secret: str | None) -> Section:
    """`secret` is None where the viewer may not read it."""
    prompt = "Where are they from, what do they want, and who is after them?"
    rows = [
        Row("name", "Name", Text("name", character.name)),
        Row("story", "Story", Text("story", character.story, prompt, multiline=True)),
    ]
    if secret is not None:
        box = Text("secret", secret, multiline=True)
        rows.append(Row("secret", "Secret notes", box, summary="Only you and the GM see these."))
    return Section(STORY, rows=tuple(rows), wide=True)
