"""Starships: builds of the kind `ship`."""
