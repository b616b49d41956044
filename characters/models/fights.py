from django.db import models

from campaign.models import Campaign, Entry, Figure


class Fight(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="fights")
    began = models.OneToOneField(Entry, models.CASCADE, related_name="fight_begun")
    ended = models.OneToOneField(Entry, models.CASCADE, null=True, related_name="fight_ended")
    round = models.IntegerField(default=1)
    acting = models.ForeignKey(Figure, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign"], condition=models.Q(ended=None), name="one_fight_at_a_time")
        ]

    def __str__(self) -> str:
        return f"Fight, round {self.round}"


class Turn(models.Model):
    fight = models.ForeignKey(Fight, models.CASCADE, related_name="turns")
    figure = models.ForeignKey(Figure, models.CASCADE, related_name="+")
    position = models.IntegerField()

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["fight", "figure"], name="one_turn_each")]

    def __str__(self) -> str:
        return f"{self.position}. {self.figure}"
