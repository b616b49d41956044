from django.db import models

from campaign.models import Adventure, Entry, GameSession, Seat
from characters.models.figures import Character


class Attendance(models.Model):
    session = models.ForeignKey(GameSession, models.CASCADE, related_name="attendance")
    character = models.ForeignKey(Character, models.CASCADE, related_name="attendance")
    # Who played the character that night; it may change hands later.
    player = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["session", "character"], name="present_once")]

    def __str__(self) -> str:
        return f"{self.character} on {self.session}"


class Part(models.Model):
    """A ruling on one character's part in an adventure. Without one, attending any session earns it."""

    class Ruling(models.TextChoices):
        DIED = "died", "Died: does not count"
        CREDIT = "credit", "Counts, even if absent"
        NO_CREDIT = "no_credit", "Does not count"

    adventure = models.ForeignKey(Adventure, models.CASCADE, related_name="parts")
    character = models.ForeignKey(Character, models.CASCADE, related_name="parts")
    ruling = models.CharField(max_length=10, choices=Ruling)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["adventure", "character"], name="one_ruling_each")]

    def __str__(self) -> str:
        return f"{self.character} in {self.adventure}: {self.ruling}"


class Closing(models.Model):
    """What one use of the closing screen closed, so that it can be taken back."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="closing")
    adventure = models.ForeignKey(Adventure, models.CASCADE, related_name="closings")
    session = models.ForeignKey(GameSession, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Closing of {self.adventure}"
