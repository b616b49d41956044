from django.db import models

from campaign.models import Campaign


class Method(models.TextChoices):
    HAND = "hand", "by hand"
    SCORE = "score", "by a score"
    ROLL = "roll", "by a roll"
    PARTY_FIRST = "party_first", "side by side, the party first"
    OPPONENTS_FIRST = "opponents_first", "side by side, opponents first"


class Preference(models.Model):
    """How the campaign last chose to order a fight."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    method = models.CharField(max_length=20, choices=Method, default=Method.HAND)

    def __str__(self) -> str:
        return f"Order {self.get_method_display()}"
