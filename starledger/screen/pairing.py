"""How a screen comes to show a campaign, and stops."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from campaign.accounts.links import SPENT, check_guessing, record_wrong_guess
from campaign.acts import Act, lock_campaign, master_service
from campaign.exceptions import Gone, Refused, TooMany
from campaign.feed.models import Entry
from campaign.live.wakeups import wake_on_commit
from campaign.models import Campaign
from campaign.models.base import new_secret
from campaign.seats.models import Seat
from starledger.screen.models import Screen

# Without those that are mistaken for each other across a room.
CODE_LETTERS = "ACDEFHJKLMNPRTUVWXY3479"
CODE_LENGTH = 6
CODE_LIFETIME = timedelta(minutes=15)
LINK_LIFETIME = timedelta(hours=24)
MOST_CODES_PER_ADDRESS = 20
MOST_SCREENS = 10


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def _standing() -> QuerySet[Screen]:
    return Screen.objects.exclude(expires_at__lt=timezone.now()).filter(campaign__deleted_at=None)


def _clear_expired() -> None:
    Screen.objects.filter(expires_at__lt=timezone.now()).delete()


def screens_of(campaign: Campaign) -> QuerySet[Screen]:
    """Those that are paired, and the link that is still to be opened."""
    return _standing().filter(campaign=campaign)


def with_secret(secret: str) -> Screen | None:
    return _standing().select_related("campaign").filter(digest=_digest(secret)).first()


def with_link(token: str) -> Screen | None:
    return _standing().select_related("campaign").filter(link_digest=_digest(token)).first()


def is_paired(screen: Screen) -> bool:
    return _standing().filter(key=screen.key, expires_at=None).exists()


def ask_for_code(address: str) -> tuple[Screen, str]:
    """A screen that waits for a game master, and the secret for its cookie."""
    _clear_expired()
    if Screen.objects.filter(campaign=None, address=address).count() >= MOST_CODES_PER_ADDRESS:
        raise TooMany("This device has asked for too many codes. Allow cookies, and try again in 15 minutes.")
    secret = new_secret()
    waiting = {"digest": _digest(secret), "address": address, "expires_at": timezone.now() + CODE_LIFETIME}
    while True:
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        screen, is_new = Screen.objects.get_or_create(code=code, defaults=waiting)
        if is_new:
            return screen, secret


def _require_room(campaign: Campaign) -> None:
    if screens_of(campaign).filter(expires_at=None).count() >= MOST_SCREENS:
        raise Refused(f"A campaign can have {MOST_SCREENS} table screens. Cut one off first.")


def approve(seat: Seat, code: str) -> None:
    # Counted by person, as a game master who guessed a code would put their campaign on a stranger's TV.
    guesser = f"user {seat.user_id}"
    try:
        check_guessing(guesser)
    except TooMany:
        raise TooMany("Too many wrong codes were tried. Try again in ten minutes, or use a link.") from None
    with transaction.atomic():
        _require_room(lock_campaign(seat.campaign_id))
        waiting = _standing().filter(campaign=None, code=code)
        paired = waiting.update(campaign=seat.campaign, code="", address="", expires_at=None, paired_at=timezone.now())
    if not paired:
        record_wrong_guess(guesser)
        raise Refused("No screen is waiting with that code. Type the one that it shows now.")


@transaction.atomic
def make_link(campaign: Campaign) -> str:
    """The path of a one-use link. It replaces the campaign's earlier one."""
    lock_campaign(campaign.pk)
    _clear_expired()
    campaign.screens.exclude(link_digest="").delete()
    token = new_secret()
    campaign.screens.create(link_digest=_digest(token), expires_at=timezone.now() + LINK_LIFETIME)
    return reverse("screen_link", args=[token])


@transaction.atomic
def spend_link(screen: Screen, earlier: Screen | None) -> str:
    """The secret for the cookie of the browser that opened the link. That ends its `earlier` pairing."""
    assert screen.campaign_id
    campaign = lock_campaign(screen.campaign_id)
    if earlier:
        cut_off(earlier)
    _require_room(campaign)
    secret = new_secret()
    unspent = Screen.objects.filter(pk=screen.pk).exclude(link_digest="")
    if not unspent.update(digest=_digest(secret), link_digest="", expires_at=None, paired_at=timezone.now()):
        raise Gone(SPENT)
    return secret


def cut_off(screen: Screen) -> None:
    """Not an act, so that it works in an archived campaign too."""
    screen.delete()
    if screen.campaign_id:
        wake_on_commit(screen.campaign_id)


@master_service
def set_shows_invite(act: Act, screen: Screen, shown: bool) -> Entry:
    act.campaign.screens.filter(pk=screen.pk).update(shows_invite=shown)
    return act.refresh_pages()
