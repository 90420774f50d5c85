"""The log of attacks, with what each press did so that it can be undone."""

from uuid import UUID

from django.db import models
from django.utils import timezone
from pydantic import BaseModel

from characters.models.campaign import Campaign
from characters.models.character import Character
from characters.models.ledger import CLIENT_KEY_LENGTH
from rulesets.core.attacks import Attack
from rulesets.core.fight_changes import Change

MAX_WAITING = 60


class AttackPress(BaseModel):
    """One press in an attack. It is stored, so these names are permanent.

    `before` and `rolls` are the attack and its rolls as the press found them, `by` are the sheets
    that took a step in it, and `events` are the ids of the lines that it added to sheets' logs.
    """

    before: Attack | None = None
    rolls: dict[str, str] = {}
    by: list[str] = []
    amends: bool = False
    changes: list[Change] = []
    events: list[int] = []


class LoggedAttack(models.Model):
    """An attack in a campaign or, outside one, on the sheet of a `character` and its ships."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="attacks")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="attacks")
    key = models.CharField(max_length=CLIENT_KEY_LENGTH)  # of the press that declared it
    data = models.JSONField()
    rolls = models.JSONField(default=dict)  # the ids of sheets' rolls, by the key of their step
    presses = models.JSONField(default=list)
    waiting = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now)
    undone_at = models.DateTimeField(null=True)
    undone_by_gm = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "-id"], name="attacks_of_campaign"),
            models.Index(
                fields=["campaign"], condition=models.Q(waiting=True), name="waiting_attacks"
            ),
        ]

    @property
    def attack(self) -> Attack:
        return Attack.model_validate(self.data)

    @property
    def history(self) -> list[AttackPress]:
        return [AttackPress.model_validate(press) for press in self.presses]

    def step_of(self, roll_id: UUID) -> str | None:
        return next((key for key, pk in self.rolls.items() if pk == str(roll_id)), None)
