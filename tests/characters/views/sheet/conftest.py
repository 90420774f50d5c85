from tests.characters.operations.attacks.conftest import brawl, skirmish

__all__ = ["brawl", "skirmish"]
