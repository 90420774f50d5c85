"""What the shared fuzzers need to know of this game."""

from tests.rulesets.fuzzer.starts import Fuzzing, Start

EVERYTHING = {"extra": 1, "stunt": 1}

FUZZING = Fuzzing(
    starts=[
        Start(
            every=EVERYTHING,
            presses=(
                "add-army name=Ours side=0 kinds=infantry fear=2",
                "add-army name=Theirs side=1 kinds=infantry",
                "attack attacker=2 target=4 real=2/0",
                "effect weapon=4",
                "force-will real=-4",
            ),
        ),
        Start(
            every=EVERYTHING,
            presses=(
                "add-zone name=Orbit",
                "add-zone name=Ground",
                "add-barrier text=Shield zone=2",
                "field-army zone=1",
                "effect weapon=1 movement=1 zones=1 defence=1",
                "force-will real=4",
            ),
        ),
        Start(
            every=EVERYTHING,
            presses=(
                "effect duration=2",
                "force-will real=4",
                "force-skill real=4",
                "force-finish",
                "consequence slot=extra:spies/mild text=Blown",
            ),
        ),
    ],
    before_the_table=(
        "add-army name=Ours side=0 kinds=infantry",
        "add-army name=Theirs side=1 kinds=infantry",
    ),
    at_the_table=("add-aspect text=Smoke hidden=1",),
    seldom_reached={
        "fear",
        "deal",
        "board-invoke",
        "add-barrier",
        "cross",
        "force-defence",
    },
)
