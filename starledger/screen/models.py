from django.db import models
from django.utils import timezone

from campaign.models import Campaign, Keyed


class Screen(Keyed):
    """A TV or a shared window. Until it is paired it has a code or a link, which expires."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="screens")
    # Of the secret in its cookie, and of the one in its link. The secrets themselves are not stored.
    digest = models.CharField(max_length=64, blank=True, db_index=True)
    link_digest = models.CharField(max_length=64, blank=True, db_index=True)
    code = models.CharField(max_length=6, blank=True)
    # Where the code was asked for, which limits how many one device gets.
    address = models.CharField(max_length=64, blank=True)
    expires_at = models.DateTimeField(null=True)
    paired_at = models.DateTimeField(default=timezone.now)
    shows_invite = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["code"], condition=~models.Q(code=""), name="one_screen_per_code")
        ]

    def __str__(self) -> str:
        return f"Screen {self.key[:4].upper()}"
