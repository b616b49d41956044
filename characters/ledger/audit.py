"""Replays every ledger and compares the result with the sheets."""

from collections.abc import Iterator

from django.apps import apps

from campaign.models import Campaign
from characters.adventures.services.credits import deserving
from characters.gear.models import Holding
from characters.ledger.models import Change
from characters.ledger.replay import LineRefused, replay
from characters.rulebook import rulebook


def audit(campaign: Campaign) -> list[str]:
    return [*_gaps(campaign), *_replay(campaign), *_credits(campaign), *rulebook(campaign).audit(campaign)]


def _gaps(campaign: Campaign) -> Iterator[str]:
    """Each line starts where the one before it ended."""
    totals: dict[tuple[str, int, str], int] = {}
    for line in Change.objects.filter(figure__campaign=campaign).iterator():
        number = (line.table, line.holding_id or line.figure_id, line.stat)
        so_far = totals.get(number, 0)
        if line.before != so_far:
            yield f"{line.figure}: a line changes {line.label} from {line.before}, but it stood at {so_far}"
        totals[number] = so_far + line.delta


def _replay(campaign: Campaign) -> Iterator[str]:
    kinds = [model for model in apps.get_models() if issubclass(model, Holding) and not model.__subclasses__()]
    for figure in campaign.figures.all():
        try:
            book = replay(campaign, figure.pk).book
        except LineRefused as refused:
            yield f"{figure}: “{refused.line.entry.text}” cannot be replayed. {refused}"
            continue
        for model in kinds:
            book.holdings(model)
        for each in book.differences():
            label = each.row.label_of(each.stat)
            yield f"{figure}: {label} is {each.stored} on the sheet and {each.value} in the ledger"


def _credits(campaign: Campaign) -> Iterator[str]:
    names = dict(campaign.figures.values_list("id", "name"))
    for adventure in campaign.adventures.all():
        credited = set(adventure.credits.filter(undone=False).values_list("figure_id", flat=True))
        for figure_id in credited ^ deserving(adventure):
            fault = "counts but should not" if figure_id in credited else "should count but does not"
            yield f"{names[figure_id]}: {adventure} {fault}"
