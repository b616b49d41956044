"""Tells everyone when an opponent in sight falls. The wound itself may be the game masters' secret."""

from typing import Any

from campaign.acts import Act
from campaign.feed import undo
from campaign.feed.models import Audience, Entry
from campaign.figure_kinds import roles
from campaign.models import Figure
from characters.figure_kinds import figure_kinds, own_rows
from characters.ledger.models import Change


def _tell(act: Act, opponent: Figure, wound: Entry) -> None:
    if not opponent.hidden:
        act.post("fall", "Falls.", figure=opponent, about=wound, audience=Audience.EVERYONE)


def tell_of_falls(act: Act, lines: list[Change], **signal: Any) -> None:
    # A line with no operation only shows what a correction came to.
    felling = (line for line in lines if line.operation and line.stat == "vitality" and line.before and not line.after)
    if wounds := {line.figure_id: line.entry for line in felling}:
        for opponent in Figure.objects.filter(pk__in=wounds, role__in=roles(is_foe=True)):
            _tell(act, opponent, wounds[opponent.pk])


def follow_corrections(act: Act, entries: list[Entry], correction: Entry, **signal: Any) -> None:
    """A fall stands while its wound still fells. After a correction another wound may be the one that does."""
    corrected = Figure.objects.filter(pk__in=Change.objects.filter(entry__in=entries).values("figure"))
    for opponent in own_rows(corrected, figure_kinds(act.game.slug, is_foe=True)):
        lines = opponent.changes.filter(stat="vitality", entry__struck=False).exclude(operation__in=["", Change.KEPT])
        felling = lines.as_replayed().filter(now_before__gt=0, now_after=0).select_related("entry")
        wounds = [line.entry for line in felling]
        told = opponent.entries.filter(kind="fall", struck=False)
        if untrue := list(told.exclude(about__in=wounds)):
            undo.strike(act, untrue, correction)
        if wounds and not opponent.vitality and not told.filter(about=wounds[-1]).exists():
            _tell(act, opponent, wounds[-1])
