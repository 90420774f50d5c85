"""Reading the ledger for people."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from characters.models import Character, LedgerEntry, LedgerLine

ICONS = {
    "creation": "user-plus",
    "award": "award",
    "advance": "trending-up",
    "grant": "gift",
    "waiver": "flag",
    "spend": "coins",
    "reversal": "undo-2",
}


@dataclass(frozen=True)
class LedgerRow:
    entry: LedgerEntry

    @property
    def icon(self) -> str:
        return ICONS[self.entry.kind]

    @property
    def changes(self) -> list[LedgerLine]:
        if self.entry.kind == LedgerEntry.Kind.CREATION:
            return []
        return [line for line in self.entry.lines.all() if line.trait]

    @property
    def amounts(self) -> list[tuple[int, str]]:
        game = self.entry.character.game
        lines = (line for line in self.entry.lines.all() if line.currency)
        return [(line.amount, game.currency(line.currency).unit) for line in lines]

    @property
    def title(self) -> str:
        entry = self.entry
        if entry.kind == LedgerEntry.Kind.AWARD:
            named = dict(entry.character.game.named_awards).get(entry.name)
            return named or ("Award" if entry.ends_session else "Bonus award")
        if entry.reverses:
            return f"Undo of entry {entry.reverses.sequence}"
        return entry.get_kind_display()

    @property
    def undone(self) -> bool:
        return hasattr(self.entry, "reversal")

    @property
    def undoable(self) -> bool:
        return not self.undone and self.entry.kind not in ("creation", "reversal")


def with_details(entries: QuerySet[LedgerEntry]) -> QuerySet[LedgerEntry]:
    related = (
        "character",
        "actor",
        "request__requested_by",
        "reverses",
        "reversal",
        "game_session",
    )
    return entries.select_related(*related).prefetch_related("lines").order_by("-id")


def entries_of(character: Character) -> QuerySet[LedgerEntry]:
    """A character's own entries, and those of ships that it paid for."""
    paid_for = LedgerLine.objects.filter(character=character).values("entry")
    return with_details(LedgerEntry.objects.filter(Q(character=character) | Q(pk__in=paid_for)))
