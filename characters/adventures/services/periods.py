"""The end of a turn, a fight, a day or an adventure resets uses and expires effects."""

from campaign.acts import Act, master_service
from campaign.feed.models import Audience, Entry
from campaign.models import Figure
from characters.effects.services import expire
from characters.figure_kinds import figure_kinds
from characters.ledger import writing
from characters.ledger.models import Change
from characters.rulebook import Period, rulebook


def end(act: Act, period: Period, about: Entry) -> None:
    """Every sheet gets its lines, even if they change nothing now: after a correction of the past they might."""
    game = rulebook(act.campaign)
    kinds = figure_kinds(game.slug, resets=True)
    edits = [edit for kind in kinds for row in kind.rows(act.campaign) for edit in kind.period_edits(game, row, period)]
    idle = _post_resets(act, period, about, writing.apply(act, edits))
    idle += _post_resets(act, period, about, expire(act, period))
    mark(act, idle, about)


def _post_resets(act: Act, period: Period, about: Entry, lines: list[Change]) -> list[Change]:
    """An entry for each figure that changed. Returns the lines of the others."""
    by_figure = writing.by_figure(lines)
    changed = {line.figure_id for line in lines if line.has_moved}
    for figure in Figure.objects.filter(pk__in=changed):
        fields = {"figure": figure, "about": about, "quiet": True, "audience": Audience.SHEET}
        writing.post(act, f"The {period} is over", by_figure[figure.pk], kind="reset", **fields)
    return [line for line in lines if line.figure_id not in changed]


def mark(act: Act, lines: list[Change], about: Entry | None) -> None:
    """Store the lines that changed nothing in a quiet entry, so that a replay still finds them."""
    if lines:
        writing.post(act, "", lines, kind="marker", about=about, quiet=True, audience=Audience.MASTERS)


@master_service
def new_day(act: Act) -> Entry:
    entry = act.post("period", "A new day begins.")
    end(act, Period.DAY, entry)
    return entry
