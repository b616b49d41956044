from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone

from campaign.models.base import MAX_NAME, Keyed, new_secret


class User(AbstractBaseUser, Keyed):
    """A person. One who joined by typing a name has no user name or password until they add them."""

    name = models.CharField(max_length=MAX_NAME)
    username = models.CharField("user name", max_length=40, unique=True, null=True)  # noqa: DJ001
    is_owner = models.BooleanField(default=False)
    may_create_campaigns = models.BooleanField(default=False)
    # Replacing this signs out every device. Adding a first password leaves it, and them, alone.
    session_stamp = models.CharField(max_length=32, default=new_secret)

    objects = BaseUserManager["User"]()

    USERNAME_FIELD = "username"

    class Meta:
        app_label = "campaign"

    def __str__(self) -> str:
        return self.name

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        # Phones capitalise the first letter of whatever is typed.
        return super().normalize_username(username).lower() if username else username

    def get_session_auth_hash(self) -> str:
        return self.session_stamp


class OneUseLink(models.Model):
    class Purpose(models.TextChoices):
        OWNER = "owner"
        DEVICE = "device"
        RECOVERY = "recovery"
        SEAT = "seat"

    # Only a digest is kept, so that a backup holds no working link.
    digest = models.CharField(max_length=64, unique=True)
    purpose = models.CharField(max_length=10, choices=Purpose)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    seat = models.ForeignKey("Seat", models.CASCADE, null=True, related_name="+")
    destination = models.CharField(max_length=200, default="/")
    expires_at = models.DateTimeField()

    class Meta:
        app_label = "campaign"

    def __str__(self) -> str:
        return f"{self.purpose} link"


class WrongGuess(models.Model):
    """A request for an invite or a one-use link that does not exist."""

    address = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        app_label = "campaign"

    def __str__(self) -> str:
        return self.address
