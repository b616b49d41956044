from django.db import models
from django.utils.dateparse import parse_datetime

from campaign.feed.models import Entry
from campaign.models import Adventure, GameSession
from campaign.seats.models import Seat
from characters.sheets.models import Character


class InKeptSessions(models.Manager["Attendance"]):
    def get_queryset(self) -> models.QuerySet["Attendance"]:
        return super().get_queryset().filter(session__removed=False)


class Attendance(models.Model):
    session = models.ForeignKey(GameSession, models.CASCADE, related_name="attendance")
    character = models.ForeignKey(Character, models.CASCADE, related_name="attendance")
    # Who played the character that night; it may change hands later.
    player = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")

    objects = InKeptSessions()
    all_objects = models.Manager()  # noqa: DJ012

    class Meta:
        app_label = "characters"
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
        app_label = "characters"
        constraints = [models.UniqueConstraint(fields=["adventure", "character"], name="one_ruling_each")]

    def __str__(self) -> str:
        return f"{self.character} in {self.adventure}: {self.ruling}"


class Closing(models.Model):
    """What one use of the closing screen closed, or which session was discarded."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="closing")
    adventure = models.ForeignKey(Adventure, models.CASCADE, related_name="closings")
    session = models.ForeignKey(GameSession, models.SET_NULL, null=True, related_name="+")

    class Meta:
        app_label = "characters"

    def __str__(self) -> str:
        return f"Closing of {self.adventure}"


class AdventureChange(models.Model):
    """One thing that an entry set about an adventure or one of its sessions. See `services.adventure_log`."""

    class Aspect(models.TextChoices):
        STATE = "state"
        TITLE = "title"
        REMOVED = "removed"
        ENDED = "ended", "when a session ended; empty while it runs"
        DISCARDED = "discarded"
        PRESENT = "present"
        RULING = "ruling"
        FATE = "fate", "a ruling of Died, if the character was dead at that moment and had no other"

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="adventure_changes")
    adventure = models.ForeignKey(Adventure, models.CASCADE, related_name="+")
    session = models.ForeignKey(GameSession, models.CASCADE, null=True, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    # Who played the character that night.
    player = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    aspect = models.CharField(max_length=10, choices=Aspect)
    before = models.CharField(max_length=100, blank=True)
    after = models.CharField(max_length=100, blank=True)

    class Meta:
        app_label = "characters"
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.adventure}, {self.aspect}: {self.before} → {self.after}"

    @property
    def is_well_formed(self) -> bool:
        """Whether it names what its aspect is about, and has values that the aspect can take."""
        Aspect, values = self.Aspect, {self.before, self.after}
        has_session = self.aspect in (Aspect.ENDED, Aspect.DISCARDED, Aspect.PRESENT)
        has_character = self.aspect in (Aspect.PRESENT, Aspect.RULING, Aspect.FATE)
        if (has_session, has_character) != (bool(self.session_id), bool(self.character_id)):
            return False
        if self.aspect == Aspect.ENDED:
            return all((moment := parse_datetime(each)) and moment.tzinfo for each in values - {""})
        if self.aspect in (Aspect.RULING, Aspect.FATE):
            return values <= {"", *Part.Ruling.values}
        if self.aspect == Aspect.STATE:
            return values <= set(Adventure.State.values)
        return self.aspect == Aspect.TITLE or values <= {"", "yes"}
