"""What the shared fuzzers need to know of this game."""

from tests.rulesets.fuzzer.starts import Fuzzing, Start

EVERYTHING = {"power": 2, "schtick": 1, "merit": 1}
RANKS = {"force-attribute:power": 5, "skill:medicine": 3, "ship:firespray": 1}

FUZZING = Fuzzing(
    starts=[
        Start(
            every=EVERYTHING,
            ranks=RANKS,
            presses=(
                "switch weapon=lightsabre",
                "ready schtick=forward-guard",
                "tap schtick=forward-guard",
                "end-turn",
                "stow schtick=forward-guard",
            ),
        ),
        Start(
            every=EVERYTHING,
            ranks=RANKS,
            presses=("switch weapon=lightsabre knocked=1", "ready schtick=bodyguard"),
        ),
        Start(every=EVERYTHING, ranks={"attribute:strength": 9999, "force-attribute:power": 9999}),
        Start(every=EVERYTHING, ranks={"attribute:strength": -4, "force-attribute:power": -4}),
    ],
    no_longer_offered={"attack", "dogfight", "hit", "ship-hit"},
)
