"""The labels and headings that divide a stat block. In `MARKS`, a group's name says which."""

import re

from rulesets.core.gear import CREDITS
from rulesets.d6.importers.skill_lists import ATTRIBUTES, CODE

GAP = r"[ \n:=._…–—-]{0,80}"
FORCE_SKILLS = r"(?:control|sense|alter)"
NUMBER = r"\d{1,3}(?:[,. ]\d{3}(?!\d| ?d\b))+|\d{1,12}"
NUMBERS = {
    "force_points": "force points?|force pts|fps?",
    "dark_side_points": "dark ?side points?|dark ?side pts|dsps?",
    "cp": "character points?|char(?:acter)? pts|cps?",
    "move": "move|movement",
    CREDITS: "credits|money|cash",
}
LINES = {"name": "(?:character )?name", "template": "type|template", "species": "species|race"}
_SECTIONS = {
    "stats": r"force skills?|the force(?=:?\n\D)",
    "powers": "force powers?|powers",
    "expanded": "expanded powers",
    "equipment": "equipment|gear|weapons?|armou?r|possessions",
}
NOTES = (
    "special abilities|special skills|story factors|capsule|background|description|personality|"
    "physical description|objectives|a quote|quote|notes?|connections? with (?:other )?characters|"
    "history|source|not in these rules"
)
_START = r"(?:^(?:• )?|(?<=[.,;] ))"
_HEADING = r"(?: \([^()]{1,200}\))?(?: ?:|$)"
_OTHER_LABEL = "|".join([*LINES.values(), *NUMBERS.values(), "player|sex|gender|age|height|weight"])


def _any(patterns: dict[str, str], form: str) -> str:
    return "|".join(form.format(name, pattern) for name, pattern in patterns.items())


ATTRIBUTE = re.compile(rf"\b({'|'.join(ATTRIBUTES.values())}){GAP}{CODE}", re.IGNORECASE)
MARKS = re.compile(
    "|".join(
        [
            r"\b(?:" + _any(NUMBERS, "(?P<{}>{})") + r")\b[ \n:=._…]{0,80}"
            r"(?:varies\W{1,3})?(?:typically |usually )?"
            rf"(?P<number>(?:{NUMBER})(?!\d| ?d\b)(?: ?(?:[-–/]|to) ?\d{{1,4}})?)"
            r"(?: ?(?:m|meters|metres)\b)?",
            r"\b(?P<unsaid>" + "|".join(NUMBERS.values()) + r") ?:[ _.–—-]{0,80}(?:none\b|$)",
            r"\b(?:" + _any(LINES, "(?P<{}>{})") + r") ?: ?"
            rf"(?P<text>.{{0,400}}?)(?=$|\b(?:{_OTHER_LABEL}) ?:|\bdex(?:terity)?\W{{1,3}}\d)",
            _START + "(?:" + _any(_SECTIONS, "(?P<{}>{})") + ")" + _HEADING,
            _START + rf"(?P<notes>{NOTES}){_HEADING}",
            rf"(?:{_START}(?:this character is )?|\b(?=force[- ]sensitive ?[?:]))"
            r"(?P<sensitive>force[- ]sensitive)\b"
            r"[ ?:]{0,4}(?P<answer>yes|no|y|n)?(?=[.,;]| ?$| force| dark| char)",
            _START + r"(?P<all>all (?:other )?(?:stats|attributes)(?: are)?[: ]{1,3})"
            r"(?P<code>\d{1,2}d(?:\+\d)?),?(?: except:?)?",
            _START + rf"(?P<uses>{FORCE_SKILLS}(?:(?:,? and |, | ?[&/] ?){FORCE_SKILLS}){{0,2}})"
            rf"(?: powers)?(?:(?: ?:| [-–—] )(?! ?\n?\d)|$(?!\n\d))",
            r"^(?:• )?(?P<rated>"
            + "|".join(ATTRIBUTES.values())
            + f"|{FORCE_SKILLS})(?={GAP}\\d+ ?d)",
        ]
    ),
    re.IGNORECASE | re.MULTILINE,
)


VALUE_END = re.compile(rf" ?(?:[.,;\n]|$|(?:{'|'.join(NUMBERS.values())})\b)", re.IGNORECASE)
