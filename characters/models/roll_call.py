"""A GM's calls for a roll."""

from uuid import UUID

from django.db import models
from django.utils import timezone
from pydantic import BaseModel, Field

from characters.models.campaign import Campaign
from characters.models.character import NAME_LENGTH
from characters.models.ledger import CLIENT_KEY_LENGTH

CALL_NOTE_LENGTH = 300
MAX_OPEN_CALLS = 10


class Asked(BaseModel):
    """A sheet that a call went to. It is stored, so these names are permanent.

    One that was not `able` to roll the skill is not waited for. `roll` is its latest answer.
    """

    who: UUID
    name: str = Field(max_length=NAME_LENGTH)
    able: bool = True
    roll: UUID | None = None


class RollCall(models.Model):
    """It is open until the GM closes it. If `gm_only`, so are its answers."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="calls")
    key = models.CharField(max_length=CLIENT_KEY_LENGTH)  # of the press that made it
    skill = models.TextField()
    skill_name = models.TextField()  # which outlasts a skill that the rules lose
    difficulty = models.IntegerField()
    note = models.CharField(max_length=CALL_NOTE_LENGTH, default="")
    gm_only = models.BooleanField(default=False)
    sheets = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["campaign"], condition=models.Q(closed_at=None), name="open_calls")
        ]

    @property
    def asked(self) -> list[Asked]:
        return [Asked.model_validate(one) for one in self.sheets]
