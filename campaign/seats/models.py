from django.db import models
from django.utils import timezone

from campaign.accounts.models import User
from campaign.figure_kinds import roles
from campaign.models import Figure
from campaign.models.base import MAX_NAME, Keyed
from campaign.models.campaigns import KEPT_AFTER_DELETION, Campaign


class SeatQuerySet(models.QuerySet["Seat"]):
    def current(self) -> "SeatQuerySet":
        return self.filter(removed_at=None)

    def unchanged(self, seat: "Seat") -> "SeatQuerySet":
        """The seat, unless it has changed hands or role since it was read."""
        return self.filter(pk=seat.pk, user=seat.user_id, is_master=seat.is_master)

    def held_by(self, user: User) -> "SeatQuerySet":
        return self.filter(user=user, campaign__deleted_at=None).select_related("campaign")

    def restorable_by(self, user: User) -> "SeatQuerySet":
        """The user's seats as game master of deleted campaigns that can still be brought back."""
        since = timezone.now() - KEPT_AFTER_DELETION
        return self.filter(user=user, is_master=True, campaign__deleted_at__gt=since).select_related("campaign")


class Seat(Keyed):
    """A place in one campaign. It keeps its characters and history when it passes to another device."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="seats")
    # An earlier holder whose password still opens the seat, and when it last changed hands. See `moved_seats.py`.
    account = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    moved_at = models.DateTimeField(null=True)
    name = models.CharField(max_length=MAX_NAME)
    is_master = models.BooleanField(default=False)
    removed_at = models.DateTimeField(null=True)
    seen_at = models.DateTimeField(null=True)
    # The rate limit: how many acts were made in which minute since the epoch.
    acts_minute = models.IntegerField(default=0)
    acts_made = models.IntegerField(default=0)

    objects = SeatQuerySet.as_manager()

    idempotency_key = ""
    """Sent with the present request, so that a retry is recognised (campaign.acts)."""

    class Meta:
        app_label = "campaign"
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_per_campaign")]

    def __str__(self) -> str:
        return self.name

    def runs(self, figure: Figure) -> bool:
        """Whether this seat may read the figure's whole sheet and act for it."""
        return self.is_master or figure.player_id == self.id or figure.kind.belongs_to_party

    def figures_run(self) -> models.QuerySet[Figure]:
        """All that it `runs`."""
        figures = self.campaign.figures.all()
        own = models.Q(player=self.id) | models.Q(role__in=roles(belongs_to_party=True))
        return figures if self.is_master else figures.filter(own)


class SeatClaim(Keyed):
    """Someone says "I already play here", and waits for a game master."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="claims")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()

    class Meta:
        app_label = "campaign"

    def __str__(self) -> str:
        return f"Claim to {self.seat}"

    @property
    def code(self) -> str:
        """Shown on both screens, so that the game master approves the right phone."""
        return self.key[:4].upper()
