"""Random characters for Ush's game, and the many ways in which people type one."""

from dataclasses import dataclass

from rulesets import get_ruleset

STOCK = list(get_ruleset("ush").stock)
NAMES = ("Tor Bane", "Vey-La Oss", "Ik'ra", "Sela Dun Marr")
SHORT = {"Strength": "Str", "Agility": "AGI", "Dexterity": "Dex", "Intelligence": "Int"}
GEAR = {"Knife": "weapon:knife", "light blaster": "weapon:light-blaster", "comlink": ""}
XP = ("XP: {}", "XP {}", "{}xp saved", "XP: {} (99 total)", "XP (unspent): {}", "Experience\n{}")


@dataclass
class Character:
    """`groups` has the ranks of entries under each heading."""

    name: str
    template: object
    groups: dict
    lists: dict
    mastered: list
    gear: list
    xp: int


def of_kind(kind):
    return [entry for entry in STOCK if entry.kind == kind]


def random_character(dice):
    def ranks(entries):
        return [(entry, dice.randint(1, 5)) for entry in entries]

    groups = {
        "Attributes": ranks(of_kind("attribute") + of_kind("stat")),
        "Force": ranks(of_kind("force-attribute")),
        "Skills": ranks(dice.sample(of_kind("skill"), dice.randint(2, 7))),
    }
    merits = [merit for merit in of_kind("merit") if merit.picks == 1 and not merit.prompt]
    lists = {
        "Merits": dice.sample([one for one in merits if one.key != "jedi-knight"], 2),
        "Schticks": dice.sample(of_kind("schtick"), 4),
        "Powers": dice.sample(of_kind("power"), 4),
    }
    template = dice.choice(of_kind("template"))
    gear = dice.sample(list(GEAR), 2)
    mastered = dice.sample(lists["Powers"], 2)
    return Character(
        dice.choice(NAMES), template, groups, lists, mastered, gear, dice.randint(0, 40)
    )


def wanted(one):
    traits = {entry.id: rank for group in one.groups.values() for entry, rank in group}
    traits |= {entry.id: 1 for listed in one.lists.values() for entry in listed}
    traits |= {power.id: 2 for power in one.mastered} | {one.template.id: 1, "side:renegade": 1}
    return one.name, traits, {"xp": one.xp}, [GEAR[item] for item in one.gear]


def got(done):
    file = done.file
    return file.name, dict(file.traits), file.balances, [item.key for item in file.gear]


def typed(one, dice):
    heading = dice.choice([str.upper, "{}:".format, "[b]{}[/b]".format, "## {}".format])
    layout = dice.choice([one_to_a_line, several_to_a_line, below, above, table, across])
    short = dice.choice([{}, SHORT])
    blocks = []
    for name, group in one.groups.items():
        pairs = [(short.get(entry.name, entry.name), rank) for entry, rank in group]
        blocks.append(f"{heading(name)}\n{layout(pairs, dice)}")
    mastered = dice.choice(["{} (mastered)", "{} - Mastered", "{}: mastered", "Mastered {}"])
    merit = dice.choice(["{}", "1 Merit to {}"])
    for name, listed in one.lists.items():
        form = merit if name == "Merits" else "{}"
        items = [(mastered if e in one.mastered else form).format(e.name) for e in listed]
        blocks.append(f"{heading(name)}\n" + dice.choice(["\n", ", ", " · "]).join(items))
    blocks.append(f"{heading('Equipment')}\n" + dice.choice(["\n", ", "]).join(one.gear))
    blocks += ["Appearance: tall, scruffy", dice.choice(XP).format(one.xp)]
    dice.shuffle(blocks)
    return dice.choice(["\n", "\n\n"]).join([title(one, dice), *blocks]) + "\n"


def title(one, dice):
    forms = [
        "{} (Renegade {})",
        "{} (Renegade {}), played by Kit",
        "{} - Renegade {}",
        "Name: {}\nTemplate: {}\nSide: Renegade",
        "Name: {} · Template Type: {} · Side: Renegade",
        "Character Name\n{}\nTemplate\n{}\nSide\nRenegade",
    ]
    return dice.choice(forms).format(one.name, one.template.name)


def _written(pairs, dice):
    form = dice.choice(["{}: {}", "{} {}", "{} = {}", "{} - {}", "{}.... {}"])
    return [form.format(*pair) for pair in pairs]


def one_to_a_line(pairs, dice):
    bullet = dice.choice(["", "- ", "  "])
    return "\n".join(bullet + rating for rating in _written(pairs, dice))


def several_to_a_line(pairs, dice):
    ratings = _written(pairs, dice)
    between = dice.choice([", ", " · ", "   ", " | ", "; ", " ", " / "])
    return "\n".join(between.join(ratings[n : n + 3]) for n in range(0, len(ratings), 3))


def below(pairs, dice):
    return "\n".join(f"{name}\n{rank}" for name, rank in pairs)


def above(pairs, dice):
    return "\n".join(f"{rank}\n{name}" for name, rank in pairs)


def table(pairs, dice):
    return "| Name | Rank |\n|---|---|\n" + "\n".join(f"| {n} | {rank} |" for n, rank in pairs)


def across(pairs, dice):
    return "\n".join("\t".join(str(pair[n]) for pair in pairs) for n in (0, 1))
