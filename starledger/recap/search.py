from django.db.models import QuerySet
from django.urls import reverse

from campaign.models import GameSession
from campaign.searchable import Result, Searchable
from campaign.seats.models import Seat


def _sessions(seat: Seat) -> QuerySet[GameSession]:
    return seat.campaign.sessions.all()


def _result(seat: Seat, session: GameSession) -> Result:
    return Result(str(session), reverse("session", args=[seat.campaign.key, session.key]), session.summary)


RECAPS = Searchable("recaps", "Recaps", GameSession, _sessions, _result, 40, texts=("summary",))
