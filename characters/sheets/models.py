import operator
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, reduce
from typing import Any, ClassVar

from django.db import models
from django.db.models import Q
from django.urls import reverse

from campaign.models import Figure
from campaign.models.base import MAX_NAME
from characters.gear.models import Holding, Item
from characters.ledger.models import Ledgered, Stat


class Combatant(Ledgered):
    max_vitality = models.IntegerField(default=0)
    vitality = models.IntegerField(default=0)

    stats: ClassVar[dict[str, Stat]] = {
        "name": Stat("Name", public=True, is_text=True),
        "max_vitality": Stat("Maximum Vitality", low=1, public=True),
        "vitality": Stat("Vitality", public=True),
    }

    class Meta:
        abstract = True

    def bounds(self, name: str) -> tuple[int, int]:
        return (0, self.max_vitality) if name == "vitality" else super().bounds(name)

    def resized(self, maximum: int) -> dict[str, int]:
        """Wounds stay as they are when the maximum moves, and a move neither fells nor revives anyone."""
        vitality = self.vitality and max(1, self.vitality + maximum - self.max_vitality)
        return {"max_vitality": maximum, "vitality": vitality}

    def armour_worn(self) -> int:
        """What comes off physical damage."""
        return self.armour_among(Item.objects.filter(figure=self.pk, held=1, worn=1))

    def armour_among(self, items: Iterable[Item]) -> int:
        return 0


class Character(Figure, Combatant):
    """What both games' characters have. Each game's sheet extends it with columns of its own."""

    class Status(models.IntegerChoices):
        ACTIVE = 0, "in play"
        DEAD = 1, "dead"
        RETIRED = 2, "retired"

    status = models.IntegerField(choices=Status, default=Status.ACTIVE)
    adventures = models.IntegerField(default=0)
    # A spare waits to be handed to someone, and is not in the party until then.
    spare = models.BooleanField(default=False)
    # A player with no device, for whom the game master runs the character.
    played_by = models.CharField(max_length=MAX_NAME, blank=True)
    # A page's query says when there is nobody to attack, which spares the page a dear one.
    has_targets = True

    stats: ClassVar[dict[str, Stat]] = Combatant.stats | {
        "status": Stat("Status", public=True, words=("in play", "dead", "retired")),
        "adventures": Stat("Adventures survived", high=99_999, public=True),
    }

    class Meta:
        app_label = "characters"

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.campaign.key, self.key])

    def is_public(self, name: str) -> bool:
        return not self.spare and super().is_public(name)

    def label_of(self, name: str) -> str:
        if name == "adventures":
            return f"{self.campaign.game.adventure.capitalize()}s survived"
        return super().label_of(name)

    @cached_property
    def held(self) -> defaultdict[type[Holding], list[Any]]:
        """Its holdings by model, in one query. For pages: a service reads what it changes under the lock."""
        models_by_name = {model._meta.model_name: model for model in self.campaign.game.holding_models}  # type: ignore[attr-defined]
        never_removed = (
            Q(**{f"{name}__isnull": False}) for name, model in models_by_name.items() if "held" not in model.stats
        )
        rows = Holding.objects.filter(reduce(operator.or_, never_removed, Q(held=1)), figure=self.pk)
        found = defaultdict(list)
        for holding in sorted(rows.select_related("pin", *models_by_name).order_by(), key=lambda row: row.pk):
            for name, model in models_by_name.items():
                if row := getattr(holding, name, None):
                    row.is_pinned = hasattr(holding, "pin")
                    found[model].append(row)
                    break
        return found

    @property
    def standing(self) -> str:
        """How far the character has come, in a few words."""
        return f"{self.adventures} survived"
