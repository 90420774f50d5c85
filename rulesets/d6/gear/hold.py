"""What a ship has in its hold. The rules weigh no gear, so only typed weights count."""

from rulesets.core import Build, Term
from rulesets.core.gear.outfitter import Load
from rulesets.core.gear.pieces import pieces_of
from rulesets.core.text import counted
from rulesets.d6.models.equipment import Equipment
from rulesets.d6.ships.stats import ship_stats


def load_of(ship: Build) -> Load:
    weighed = [piece for piece in pieces_of(ship, Equipment) if piece.entry.weight_kg]
    terms = []
    carried = 0
    unweighed = sum(item.quantity for item in ship.gear)
    for piece in weighed:
        each = piece.entry.weight_kg
        quantity = piece.item.quantity
        working = f"{quantity} × {each:,} kg" if quantity > 1 else ""
        terms.append(Term(piece.item.name, each * quantity, working))
        carried += each * quantity
        unweighed -= quantity
    note = f"Not counted: {counted(unweighed, 'item')} with no weight." if unweighed else ""
    capacity = max(ship_stats(ship).cargo_kg, 0)
    return Load("Cargo", carried, capacity, "kg", tuple(terms), note)
