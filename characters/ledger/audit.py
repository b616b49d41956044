"""Replays every ledger and compares the result with the sheets."""

from collections.abc import Iterator

from django.apps import apps

from campaign.models import Campaign
from characters.models import Change, Holding, Ledgered
from characters.rulebook import rulebook
from characters.services.credits import deserving


def audit(campaign: Campaign) -> list[str]:
    return [*_replay(campaign), *_credits(campaign), *rulebook(campaign).audit(campaign)]


def _ledgered_rows(campaign: Campaign) -> Iterator[Ledgered]:
    for model in apps.get_models():
        # A parent's rows are checked through the child that extends them.
        if issubclass(model, Ledgered) and not model.__subclasses__():
            path = "figure__campaign" if issubclass(model, Holding) else "campaign"
            yield from model._default_manager.filter(**{path: campaign})


def _replay(campaign: Campaign) -> Iterator[str]:
    totals: dict[tuple[str, int, str], int] = {}
    for line in Change.objects.filter(figure__campaign=campaign).iterator():
        number = (line.table, line.holding_id or line.figure_id, line.stat)
        so_far = totals.get(number, 0)
        if line.before != so_far:
            yield f"{line.figure}: a line changes {line.label} from {line.before}, but it stood at {so_far}"
        totals[number] = so_far + line.delta
    for row in _ledgered_rows(campaign):
        for name, stat in row.stats.items():
            replayed = totals.get((row._meta.label_lower, row.pk, name), 0)
            if not stat.is_text and getattr(row, name) != replayed:
                owner = row.figure if isinstance(row, Holding) else row
                yield f"{owner}: {row.label_of(name)} is {getattr(row, name)} on the sheet and {replayed} in the ledger"


def _credits(campaign: Campaign) -> Iterator[str]:
    names = dict(campaign.figures.values_list("id", "name"))
    for adventure in campaign.adventures.all():
        credited = set(adventure.credits.filter(undone=False).values_list("figure_id", flat=True))
        for figure_id in credited ^ deserving(adventure):
            fault = "counts but should not" if figure_id in credited else "should count but does not"
            yield f"{names[figure_id]}: {adventure} {fault}"
