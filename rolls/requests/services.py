"""The game master asks for a roll, and each character answers once."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

from django.db.models import Max, Prefetch, Q, prefetch_related_objects

from campaign.acts import Act, master_service, service
from campaign.exceptions import Refused
from campaign.feed.audiences import more_secret
from campaign.feed.models import Audience, Entry
from campaign.feed.undo import InTheWay
from campaign.models import Figure, GameSession
from campaign.seats.models import Seat
from rolls.dice_source import Throw
from rolls.kinds import ROLL_KINDS
from rolls.models import Roll
from rolls.presenters import is_masked
from rolls.requests.models import Answer, Request

# Each one more doubles the chances that a prompt carries. Leaving out a later one only hides its chance.
MOST_EFFECTS_TABLED = 8


@master_service
def ask(act: Act, request: Request, figures: Sequence[Figure]) -> Entry:
    """`request` is unsaved, and has its terms from the game."""
    if not figures:
        raise Refused("There is nobody to ask. Tick at least one character.")
    unseen = request.target if request.target and request.target.hidden else None
    if unseen:
        # The Difficulty would tell its rank.
        request.target, request.difficulty_hidden = None, True
    is_open = request.audience == Audience.EVERYONE
    request.entry = act.post("request", request.title, audience=Audience.EVERYONE if is_open else Audience.MASTERS)
    request.save(force_insert=True)
    if unseen:
        act.notice("is the hidden opponent that they face.", figure=unseen, about=request.entry, quiet=True)
    gone = act.game.out_of_play(act.campaign)
    Answer.objects.bulk_create(Answer(request=request, figure=each, waiting=each.pk not in gone) for each in figures)
    _tell_the_asked(act, request)
    return request.entry


def _tell_the_asked(act: Act, request: Request) -> None:
    """A secret request's card is the game masters' alone, so each phone gets a signal of its own."""
    if request.audience != Audience.EVERYONE:
        for player_id in set(request.answers.values_list("figure__player", flat=True)) - {None}:
            act.refresh_pages(audience=Audience.PRIVATE, recipient_id=player_id)


@service
def answer(
    act: Act,
    request: Request,
    figure: Figure,
    faces: Sequence[int] = (),
    audience: str = Audience.EVERYONE,
    left_out: Collection[str] = (),
) -> Entry:
    """If the player and the game master answer together, the second gets the first one's roll."""
    act.require_control(figure)
    asked = request.answers.select_related("roll__entry", "figure", "request__entry").get(figure=figure)
    if asked.roll:
        return asked.roll.entry
    if not asked.waiting:
        if figure.pk in act.game.out_of_play(act.campaign):
            raise Refused(f"{figure} is no longer in play.")
        raise Refused(f"The {act.game.master} has cancelled that request.")
    audience = more_secret(request.audience, audience)
    player_id = None if audience == Audience.EVERYONE else asked.figure.player_id
    throw = Throw(audience, faces, asked.request.entry, player_id, left_out)
    entry = ROLL_KINDS[request.kind].answer(act, request, asked.figure, throw)
    asked.roll, asked.waiting = entry.roll, False
    asked.save()
    if audience != request.audience:
        # The others learn that it was answered, and nothing more.
        act.refresh_pages(about=asked.request.entry)
    return entry


@master_service
def answer_for_the_missing(act: Act, request: Request, audience: str = Audience.EVERYONE) -> Entry | None:
    missing = request.answers.filter(waiting=True).select_related("figure")
    entries = [answer(act, request, each.figure, audience=audience) for each in missing]
    return entries[0] if entries else None


@master_service
def cancel(act: Act, request: Request) -> Entry:
    if not request.answers.filter(waiting=True).update(waiting=False):
        raise Refused("Nobody is still being asked.")
    Request.objects.filter(pk=request.pk).update(cancelled=True)
    return _redraw(act, request)


def _redraw(act: Act, request: Request) -> Entry:
    entry = act.refresh_pages(about=request.entry)
    _tell_the_asked(act, request)
    return entry


def update_waiting(act: Act) -> None:
    """A character is waited for until they answer or leave play, or the request is cancelled, or a session ends."""
    last_end = GameSession.all_objects.filter(campaign=act.campaign).aggregate(at=Max("ended_at"))["at"]
    lapsed = Q(figure__in=act.game.out_of_play(act.campaign))
    if last_end:
        lapsed |= Q(request__entry__at__lte=last_end)
    unanswered = Answer.objects.filter(figure__campaign=act.campaign, roll=None, request__cancelled=False)
    changed = list(unanswered.filter(Q(lapsed, waiting=True) | Q(~lapsed, waiting=False)).select_related("request"))
    for each in changed:
        each.waiting = not each.waiting
    Answer.objects.bulk_update(changed, ["waiting"])
    for request in {each.request for each in changed}:
        _redraw(act, request)


def answer_corrected(act: Act, roll: Roll) -> None:
    """A void answer can be given again."""
    asked = Answer.objects.select_related("request").get(request=roll.entry.about_id, figure=roll.entry.figure_id)
    if not roll.entry.struck and asked.roll and asked.roll != roll:
        raise InTheWay(act.seat, asked.roll.entry, "The request has been answered again. Void that roll first.")
    asked.roll, asked.waiting = None if roll.entry.struck else roll, False
    asked.save()
    update_waiting(act)
    _redraw(act, asked.request)


def load_requests(entries: list[Entry]) -> None:
    answers = Answer.objects.select_related("figure", "roll__entry")
    prefetch_related_objects(entries, Prefetch("request__answers", answers), "request__target")


@dataclass
class Prompt:
    request: Request
    figure: Figure
    difficulty: int | None
    chance: float | None

    @cached_property
    def effects(self) -> Sequence[Any]:
        return ROLL_KINDS[self.request.kind].effects_on_answer(self.request, self.figure)

    @property
    def chances(self) -> Sequence[float | None]:
        """For each way of leaving effects out. In a place's number, bit n says that effect n is left out."""
        keys = [each.key for each in self.effects[:MOST_EFFECTS_TABLED]]
        if self.chance is None or not keys:
            return []
        choices = [{key for bit, key in enumerate(keys) if place >> bit & 1} for place in range(2 ** len(keys))]
        return ROLL_KINDS[self.request.kind].chances_without(self.request, self.figure, choices)


def prompts(seat: Seat, figure: Figure | None = None) -> list[Prompt]:
    """What waits for a seat's own characters, or for the one whose sheet a game master has open."""
    whose = Q(figure=figure.pk) if figure and seat.is_master else Q(figure__player=seat.pk)
    waiting = Answer.objects.filter(whose, waiting=True).order_by("request_id", "id")
    # Usually nothing waits, and then a plain query is the quicker.
    mine = waiting.prefetch_related(Prefetch("request", Request.objects.select_related("entry", "target")), "figure")
    found = []
    for request, answers in groupby(mine, lambda each: each.request):
        figures = [each.figure for each in answers]
        if is_masked(seat, request):
            found += [Prompt(request, each, None, None) for each in figures]
        else:
            prospects = ROLL_KINDS[request.kind].prospects(request, figures)
            found += [Prompt(request, each, *prospect) for each, prospect in zip(figures, prospects, strict=True)]
    return found
