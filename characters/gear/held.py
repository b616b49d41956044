"""A figure's holdings, read in one query for its card, its page and its printed sheet."""

from collections import defaultdict
from typing import Any

from characters.gear.models import Holding


class HeldLists:
    """The sorts of holding that a kind of figure has. It gets a list of each by that name, and in `held` by model."""

    def __init__(self, **models: type[Holding]) -> None:
        self.models = models
        self.relations = {model.__name__.lower(): model for model in models.values()}

    def __contains__(self, model: type[Holding]) -> bool:
        return model in self.models.values()

    def clear(self, figure: Any) -> None:
        figure.held = defaultdict(list)
        for name, model in self.models.items():
            setattr(figure, name, figure.held[model])

    def add(self, figure: Any, holding: Holding) -> None:
        """`holding` has been read with its `relations`."""
        for relation, model in self.relations.items():
            if row := getattr(holding, relation, None):
                figure.held[model].append(row)

    def read(self, figure: Any) -> dict[str, list[Any]]:
        """Also returns the lists, for a template's context."""
        self.clear(figure)
        for holding in Holding.objects.filter(figure=figure.pk, held=1).select_related(*self.relations):
            self.add(figure, holding)
        return {name: figure.held[model] for name, model in self.models.items()}
