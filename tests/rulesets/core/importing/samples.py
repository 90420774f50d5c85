"""Look-alikes of what other tools write."""

import io
import json
import zipfile

from rulesets.core.importing import convert
from rulesets.core.review import all_values


def read(source, **how):
    text = source if isinstance(source, str | bytes) else json.dumps(source)
    return convert(text if isinstance(text, bytes) else text.encode(), **how)


def totals(done):
    return {key: value.shown for key, value in all_values(done.verdict.build).items()}


def said(done, topic):
    return " ".join(remark.text for remark in done.remarks if remark.topic == topic)


STAT_BLOCK = """Rhée Calloway
Type: Smuggler
Species: Human
DEXTERITY 3D+1
Blaster 5D+1, blaster: heavy pistol 6D, dodge 4D+2
KNOWLEDGE 2D+1
Streetwise 4D
MECHANICAL 3D+2
Space transports 5D
PERCEPTION 3D
Con 4D
STRENGTH 3D
TECHNICAL 2D+2
First aid 5D, (A) Medicine 2D
Force Points: 2
Dark Side Points: 1
Character Points: 12
Move: 11
Equipment: Heavy blaster pistol (5D), 2 medpacs, lucky chance cube, 1,200 credits
"""

USH_SHEET = """Oréna Tal (Jedi Swordsman)

ATTRIBUTES
Strength: 4
Agility: 4
Dexterity: 3
Intelligence: 3
Charisma: 2
Perception: 4
Willpower: 3 (+1)
Defense: 2

FORCE
Force Power: 5
Force Attack: 4
Force Defence: 1

SKILLS
Lightsaber: 11
Leadership: 2
Pilot: 3

MERITS
1 Merit to Contact (the Hutts)
1 Merit to Higher Purpose

SCHTICKS
Forward Guard
Riposte

POWERS
Push/Pull (Combat Push, Sabre Throw)
Leadership
Sense
"""


def foundry(root="system"):
    def item(kind, name, **body):
        return {"type": kind, "name": name, root: body}

    pips = {"agi": 10, "kno": 7, "mec": 11, "per": 9, "str": 9, "tec": 8, "met": 3}
    return {
        "name": "Rhée Calloway",
        "type": "character",
        root: {
            "attributes": {key: {"base": base} for key, base in pips.items()},
            "species": {"content": "Human"},
            "move": {"value": 10},
            "fatepoints": {"value": 3},
            "characterpoints": {"value": "7"},
            "description": {"content": "<p>Tall &amp; wary.</p>"},
        },
        "items": [
            item("skill", "Blaster", attribute="agi", base=6),
            item("skill", "Sabacc", attribute="per", base=2),
            item("skill", "Sense", attribute="met", base=4),
            item("specialization", "Rifle", attribute="agi", skill="Blaster", base=9),
            item("manifestation", "Life Detection"),
            item("weapon", "Blaster Rifle", quantity=2),
            item("specialability", "Keen nose", description="Smells trouble."),
        ],
    }


def fari():
    def section(label, *blocks):
        rows = [{"type": kind, "label": name, "value": value} for kind, name, value in blocks]
        return {"label": label, "blocks": rows}

    sections = [
        section(
            "Aspects",
            ("Text", "High Concept", "Last of the <b>café</b> pilots"),
            ("Text", "Trouble", "Owes everyone"),
            ("Text", "Relationship", "My brother's keeper"),
            ("Text", "Other Aspect", ""),
        ),
        section("Stunts & Extras", ("Text", "Stunt #1", "Hot Hands: +2 to Drive in a chase.")),
        section("Other", ("Text", "Notes", "Afraid of eels")),
        section("Fate Points", ("PointCounter", "Fate Points", "2")),
        section(
            "Skills",
            ("Skill", "Drive", "4"),
            ("Skill", "Physique", "+3"),
            ("Skill", "Academics", "2"),
            ("Skill", "Will", ""),
            ("Skill", "+1 Skills: Shoot, Notice", "1"),
        ),
    ]
    page = {"rows": [{"columns": [{"sections": sections}]}]}
    return {"fariType": "character", "version": 6, "name": "Ode Marn", "pages": [page]}


def tag(name, *children, **fields):
    inner = "".join(children) + "".join(f"<{k}>{v}</{k}>" for k, v in fields.items())
    return f"<{name}>{inner}</{name}>\n"


def key_list(*keys):
    return "".join(f"<Key>{key}</Key>" for key in keys)


def _cell(key, row, column, bought=True, **more):
    return tag("CharTalent", Key=key, Row=row, Col=column, Purchased=str(bought).lower(), **more)


def _ability(key, row, column, cost, bought):
    fields = {"Row": row, "Col": column, "Cost": cost, "Purchased": str(bought).lower()}
    return tag("CharForceAbility", Key=key, **fields)


def _power(key, *abilities):
    return tag("CharForcePower", Key=key, Name=key.title(), ForceAbilities="".join(abilities))


def oggdude(**changed):
    ratings = {"BR": (3, 1, 1), "AG": (2, 1, 0), "INT": (2, 0, 0)}
    ratings |= {"CUN": (2, 0, 0), "WIL": (1, 1, 0), "PR": (2, 0, 0)}
    dedication = tag("BonusChar", CharKey="BR", Bonus=1)
    parts = {
        "NPCs": tag("Character", Description=tag("CharName", "Not me"), Credits=9),
        "Description": tag("CharName", "Grâkka"),
        "Characteristics": "".join(
            tag(
                "CharCharacteristic",
                tag("Rank", SpeciesRanks=species, PurchasedRanks=bought, TalentRanks=talent),
                Key=key,
                Name="Übersetzt",
            )
            for key, (species, bought, talent) in ratings.items()
        ),
        "Skills": tag("CharSkill", tag("Rank", SpeciesRanks=1, PurchasedRanks=1), Key="BRAWL")
        + tag("CharSkill", tag("Rank", PurchasedRanks=2, NonCareerRanks=2), Key="SURV")
        + tag("CharSkill", tag("Rank", CareerRanks=1), Key="RANGLT", isCareer="true"),
        "Species": tag("SpeciesKey", "WOOK"),
        "Career": tag("CareerKey", "HIREDGUN")
        + tag("StartingSpecKey", "BODYGUARD")
        + tag("CareerSkills", key_list("RANGLT")),
        "Specializations": tag(
            "CharSpecialization",
            Key="BODYGUARD",
            Name="Leibwächter",
            Talents=_cell("TOUGH", 0, 0) + _cell("BAR", 0, 1, bought=False),
        )
        + tag(
            "CharSpecialization",
            Key="WRECKER",
            Name="Wrecker",
            Talents=_cell("GRIT", 0, 0)
            + _cell("BIGSWING", 0, 1)
            + _cell("TOUGH", 1, 0, bought=False)
            + _cell("DEDI", 4, 3, BonusChars=dedication),
        ),
        "ForcePowers": _power("SENSE", _ability("SENSEBASIC", 0, 0, 10, False))
        + _power(
            "MOVE", _ability("MOVEBASIC", 0, 0, 10, True), _ability("MOVERANGE", 1, 2, 5, True)
        )
        + _power(
            "HUSH",
            *(_ability("HUSHBASIC", 0, n, 0 if n else 15, not n) for n in range(4)),
            _ability("HUSHRANGE", 1, 0, 5, False),
        ),
        "Obligations": tag("CharObligation", ObKey="DEBT", Size=15, Notes="To a Hutt"),
        "Experience": tag("ExperienceRanks", SpeciesRanks=90, PurchasedRanks=100)
        + tag("UsedExperience", "175"),
        "Attributes": tag("WoundThreshold", SpeciesRanks=14, StartingRanks=4, TalentRanks=2)
        + tag("SoakValue", StartingRanks=5, ItemRanks=2),
        "Weapons": tag("CharWeapon", ItemKey="BLASTPIS", Count=2)
        + tag("CharWeapon", ItemKey="ZAPPER", Count=1)
        + tag("CharWeapon", Key="UNARMED"),
        "Armor": tag("CharArmor", ItemKey="PAD", Equipped="true"),
        "Story": "Freed from the mines.",
        "Credits": 340,
    }
    return '<?xml version="1.0" encoding="utf-8"?>\n' + tag("Character", **parts | changed)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(zipfile.ZipInfo(name), text, method)  # undated: it names tests
    return buffer.getvalue()


def _row(cost, keys, *ways):
    directions = "".join(tag("Direction", **dict.fromkeys(way.split(), "true")) for way in ways)
    return tag("TalentRow", Cost=cost, Talents=key_list(*keys), Directions=directions)


def _weapon(key, name, **fields):
    return tag("Weapon", Key=key, Name=name, **fields)


DATA_SET = {
    "books/Data/Talents.xml": tag(
        "Talents",
        tag("Talent", Key="GRIT", Name="Schneid", Ranked="true"),
        tag("Talent", Key="ODDKEY", Name="Dodge"),
        tag(
            "Talent",
            Key="BIGSWING",
            Name="Big Swing",
            Ranked="true",
            Description="[H4]Big Swing[h4]Remove [SETBACK] from a [B]Hard[b] blow.",
            Attributes=tag("WoundThreshold", "1"),
        ),
    ),
    "books/Data/Species/Marsher.xml": tag(
        "Species",
        tag("StartingChars", Brawn=3, Agility=2, Intellect=1, Cunning=2, Willpower=2, Presence=2),
        tag("StartingAttrs", WoundThreshold=12, StrainThreshold=9, Experience=95),
        tag("SkillModifiers", tag("SkillModifier", Key="SURV", RankStart=1)),
        tag("TalentModifiers", tag("TalentModifier", Key="BIGSWING", RankAdd=1)),
        Key="MARSH",
        Name="Marsher",
    ),
    "books/Data/Specializations/Wrecker.xml": tag(
        "Specialization",
        Key="WRECKER",
        Name="Wrecker",
        CareerSkills=key_list("SURV", "MELEE"),
        TalentRows=_row(5, ["GRIT", "BIGSWING", "ODDKEY", "LOST"], "Down", "Right", "", "")
        + _row(10, ["TOUGH", "GRIT", "GRIT", "GRIT"], "", "Up", "", ""),
    ),
    "books/Data/Careers/Hired Gun.xml": tag(
        "Career", Key="HIREDGUN", Name="Hired Gun", Specializations=key_list("WRECKER")
    ),
    "books/Data/Careers/Hermit.xml": tag(
        "Career",
        Key="HERMIT",
        Name="Hermit",
        CareerSkills=key_list("SURV"),
        Specializations=key_list("SURV"),
        Attributes=tag("ForceRating", "1"),
    ),
    "books/Data/Force Abilities.xml": tag(
        "ForceAbilities", tag("ForceAbility", Key="HUSHBASIC", Name="Hush Basic Power")
    ),
    "books/Data/Force Powers/Hush.xml": tag(
        "ForcePower",
        Key="HUSH",
        Name="Hush",
        AbilityRows=tag(
            "AbilityRow",
            Abilities=key_list(*["HUSHBASIC"] * 4),
            Directions=tag("Direction") + tag("Direction", Down="true"),
            AbilitySpan="".join(tag("Span", n) for n in "4000"),
            Costs="".join(tag("Cost", n) for n in ("15", "0", "0", "0")),
        )
        + tag(
            "AbilityRow",
            Abilities=key_list("HUSHRANGE", "HUSHRANGE"),
            AbilitySpan=tag("Span", "2") + tag("Span", "0"),
            Costs=tag("Cost", "5") + tag("Cost", "0"),
        ),
    ),
    "books/Data/Weapons.xml": tag(
        "Weapons",
        _weapon("ZAPPER", "Zapper", SkillKey="RANGLT", Damage=5, Price=100),
        _weapon("MAUL", "Maul", SkillKey="MELEE", DamageAdd=3, Crit=4),
        _weapon("BROKEN", "Broken gun", SkillKey="RANGLT", Damage="lots"),
    ),
    "books/DataCustom/Weapons.xml": tag(
        "Weapons",
        _weapon(
            "ZAPPER",
            "Zapper",
            SkillKey="RANGLT",
            Damage=6,
            Crit=3,
            RangeValue="wrMedium",
            Qualities=tag("Quality", Key="PIERCE", Count=2) + tag("Quality", Key="STUNSETTING"),
        ),
    ),
    "books/Data/Armor.xml": tag("Armors", tag("Armor", Key="HIDE", Name="Hide", Soak=2, Defense=1)),
    "books/Data/Gear.xml": tag("Gears", tag("Gear", Key="NET", Name="Eel net", Price=15)),
    "books/Data/Adversaries/Thug.xml": tag("Adversary", Key="THUG"),
    "books/Data/SpeciesImages/MARSH.png": "not read",
}
