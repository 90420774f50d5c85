"""The registry of a game's play actions."""

from collections.abc import Callable

from rulesets.core.play import Action


class ActionRegistry(dict[str, Action]):
    """Play actions by their permanent names.

    Each module of actions has a registry, which it fills with the `action` decorator.
    A game's `PlayRules.actions` is one more, made from all of those.
    """

    def __init__(self, *parts: "ActionRegistry") -> None:
        super().__init__()
        self.needing_party: frozenset[str] = frozenset()
        for part in parts:
            for name, function in part.items():
                self.action(name, party=name in part.needing_party)(function)

    def action(self, name: str, *, party: bool = False) -> Callable[[Action], Action]:
        """Register a function. With `party`, its scene holds the other characters and ships."""

        def register(function: Action) -> Action:
            if name in self:
                raise ValueError(f"Two actions are named {name!r}.")
            self[name] = function
            if party:
                self.needing_party |= {name}
            return function

        return register
