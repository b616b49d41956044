"""The end of a turn, a fight, a day or an adventure resets uses and expires effects."""

from campaign.acts import Act, master_service
from campaign.feed.models import Audience, Entry
from characters.effects.services import expire
from characters.ledger import writing
from characters.ledger.models import Change
from characters.rulebook import Period, rulebook


def end(act: Act, period: Period, about: Entry) -> None:
    """Every sheet gets its lines, even if they change nothing now: after a correction of the past they might."""
    game, idle = rulebook(act.campaign), list[Change]()
    for sheet in game.sheets(act.campaign):
        lines = writing.apply(act, game.period_edits(sheet, period))
        if any(line.has_moved for line in lines):
            fields = {"figure": sheet, "about": about, "quiet": True, "audience": Audience.SHEET}
            writing.post(act, f"The {period} is over", lines, kind="reset", **fields)
        else:
            idle += lines
    mark(act, idle + expire(act, period, about), about)


def mark(act: Act, lines: list[Change], about: Entry | None) -> None:
    """Store the lines that changed nothing in a quiet entry, so that a replay still finds them."""
    if lines:
        writing.post(act, "", lines, kind="marker", about=about, quiet=True, audience=Audience.MASTERS)


@master_service
def new_day(act: Act) -> Entry:
    entry = act.post("period", "A new day begins.")
    end(act, Period.DAY, entry)
    return entry
