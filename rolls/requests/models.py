from django.db import models

from campaign.feed.models import Audience, Entry
from campaign.models import Figure
from rolls.models import Roll, Terms


class Request(Terms):
    """The game master asks some characters for a roll."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="request")
    audience = models.CharField(max_length=10, choices=Audience, default=Audience.EVERYONE)
    cancelled = models.BooleanField(default=False)

    class Meta:
        app_label = "rolls"

    def __str__(self) -> str:
        return self.title


class Answer(models.Model):
    request = models.ForeignKey(Request, models.CASCADE, related_name="answers")
    figure = models.ForeignKey(Figure, models.CASCADE, related_name="+")
    roll = models.OneToOneField(Roll, models.CASCADE, null=True, related_name="answer")
    waiting = models.BooleanField(default=True)

    class Meta:
        app_label = "rolls"
        ordering = ["id"]
        indexes = [models.Index(fields=["figure"], condition=models.Q(waiting=True), name="waiting_answers")]
        constraints = [models.UniqueConstraint(fields=["request", "figure"], name="one_answer_each")]

    def __str__(self) -> str:
        return f"{self.figure}: {self.request}"
