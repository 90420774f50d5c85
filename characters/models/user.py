from typing import ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone


class Users(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """Phones capitalise the first letter, so a name's case does not matter."""
        return self.get(username__iexact=username)


class User(AbstractUser):
    """A guest is a user without a password, known by a cookie. A deleted account is anonymised."""

    is_guest = models.BooleanField(default=False)
    last_seen = models.DateTimeField(default=timezone.now)
    wants_email = models.BooleanField(default=False)
    deleted_at = models.DateTimeField(null=True)

    objects: ClassVar[Users] = Users()

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="one_user_per_name")]

    def __str__(self) -> str:
        if self.deleted_at:  # only someone named in an imported archive has a first name
            return self.first_name or "A former player"
        return "Guest" if self.is_guest else self.username


class ApiToken(models.Model):
    """Only the token's SHA-256 is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True)
    revoked_at = models.DateTimeField(null=True)


class RateCount(models.Model):
    """How often something has happened since a time. It is stored so that processes share it."""

    key = models.CharField(max_length=200, primary_key=True)
    since = models.DateTimeField(default=timezone.now)
    count = models.PositiveIntegerField(default=0)
