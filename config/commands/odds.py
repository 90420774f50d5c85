"""`holosheet odds RULESET POOL [--difficulty N] [--option name=value] [--json]`"""

import json
from argparse import ArgumentParser, Namespace

from rulesets import get_ruleset
from rulesets.core import BadInput


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("ruleset", metavar="RULESET")
    parser.add_argument("pool", metavar="POOL", help="such as 4D+1, 6, 3 or yygpp")
    parser.add_argument("--difficulty", type=int, metavar="N")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--json", action="store_true")


def run(arguments: Namespace) -> int:
    options = {}
    for written in arguments.option:
        name, equals, value = written.partition("=")
        if not equals:
            raise BadInput(f"Write an option as name=value, not {written!r}.")
        options[name.strip()] = value.strip()
    odds = get_ruleset(arguments.ruleset).play.odds(arguments.pool, arguments.difficulty, options)
    if arguments.json:
        print(json.dumps(dict(odds)))
    else:
        print("\n".join(f"{name}: {chance:.2%}" for name, chance in odds.items()))
    return 0
