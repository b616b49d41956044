"""Who may see a picture: whoever may see something that has it. No seat stands for everyone, as on a table screen."""

from collections.abc import Callable

from django.db.models import QuerySet

from campaign.models import Adventure, Campaign
from campaign.notes.models import Handout, Note
from campaign.notes.permissions import notes_for, notes_of
from campaign.pictures.embeds import attachments_for
from campaign.pictures.models import Attachment
from campaign.registry import Registry
from campaign.seats.models import Seat

Rule = Callable[[Campaign, Seat | None, str], bool]
RULES = Registry[Rule]("rule for pictures")


def picture_rule(rule: Rule) -> Rule:
    """Declares one way to have the right to a picture, which it gets by digest."""
    RULES.add(rule.__name__, rule)
    return rule


def may_see(campaign: Campaign, seat: Seat | None, digest: str) -> bool:
    if seat and seat.is_master:
        return True
    return bool(digest) and any(rule(campaign, seat, digest) for rule in RULES.values())


def shared_notes(campaign: Campaign) -> QuerySet[Note]:
    return notes_of(campaign.pk).filter(removed=False, pk__in=Handout.objects.filter(seat=None).values("note"))


@picture_rule
def is_a_cover(campaign: Campaign, seat: Seat | None, digest: str) -> bool:
    return campaign.picture == digest or Adventure.objects.public().filter(campaign=campaign, picture=digest).exists()


@picture_rule
def was_shown(campaign: Campaign, seat: Seat | None, digest: str) -> bool:
    return campaign.showings.filter(picture=digest).exists()


@picture_rule
def is_in_a_note(campaign: Campaign, seat: Seat | None, digest: str) -> bool:
    notes = notes_for(seat) if seat else shared_notes(campaign)
    holding = Attachment.objects.filter(picture=digest, note__campaign=campaign).values("note")
    return any(each.picture == digest for note in notes.filter(pk__in=holding) for each in attachments_for(seat, note))
