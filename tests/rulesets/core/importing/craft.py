"""Look-alikes of ships' and species' blocks, and of Foundry's ships."""

FREIGHTER = """Marsh Heron

Craft: Orvane L-9 hauler
Type: Light freighter
Scale: Starfighter
Length: 31 meters
Skill: Space transports: L-9
Crew: 2, gunners: 1, skeleton: 1/+10
Crew Skill: Space transports 4D, starship shields 3D+1
Passengers: 6
Cargo Capacity: 82.5 metric tons
Consumables: 2 months
Cost: 96,750 (new), 31,000 (used)
Hyperdrive Multiplier: x½
Hyperdrive Backup: x12
Nav Computer: Yes
Maneuverability: 1D+2
Space: 5
Atmosphere: 295; 850 kmh
Hull: 4D+1
Shields: 2D
Sensors:
Passive: 10/0D
Scan: 25/1D
Weapons:
2 Laser Cannons (fire-linked)
Fire Arc: Turret
Crew: 1
Skill: Starship gunnery
Fire Control: 2D+1
Space Range: 1-3/12/25
Damage: 5D
Ion Cannon
Scale: Speeder
Fire Arc: Front
Fire Control: 1D
Damage: 3D+2
"""

SPEEDER = """Dune Skate
Craft: Pellam 12 swoop
Scale: Speeder
Skill: Swoop operation
Cargo Capacity: 4 kilograms
Cost: 5,250
Maneuverability: 3D+1
Move: 210; 600 kmh
Body Strength: 1D+2
"""

SPECIES = """Orrowin
Home Planet: Tessel
Attribute Dice: 13D
DEXTERITY 1D+1/3D+2
KNOWLEDGE 2D/4D+1
MECHANICAL 1D/3D
PERCEPTION 2D+2/5D
STRENGTH 1D+2/4D
TECHNICAL 1D/2D+2
Special Abilities:
Marsh Eyes: They see through fog, and add +1D
to search in it.
Long Breath: They can stay under water for an hour.
Story Factors:
Debtors: Every clan owes another.
Move: 8/11
Size: 1.4-1.9 meters tall
"""


def foundry_ship(kind="starship", **more):
    gun = {"fire_control": {"score": 7}, "damage": {"score": 15}, "range": {"long": 25}}
    return {
        "_id": "heron",
        "name": "Marsh Heron",
        "type": kind,
        "system": {
            "attributes": {"agi": {"base": 0, "max": 15}, "mec": {"base": 9}},
            "scale": {"score": 18},
            "skill": {"value": "Starfighter Piloting"},
            "maneuverability": {"score": 5},
            "toughness": {"score": 13},
            "shields": {"value": 6},
            "move": {"value": 8},
            "cargo_capacity": {"value": 1.125},
            "cost": {"value": 96750},
            "interstellar_drive": {"value": 1.5},
            "passengers": {"value": 6},
            **more,
        },
        "items": [{"name": "Laser Cannon", "type": f"{kind}-weapon", "system": gun}],
    }
