"""One-use links, and the limit on guessing at them and at invites."""

import hashlib
import secrets
from datetime import timedelta
from typing import Any

from django.urls import reverse
from django.utils import timezone

from campaign.accounts.models import OneUseLink, WrongGuess
from campaign.exceptions import Refused, TooMany

Purpose = OneUseLink.Purpose

LIFETIMES = {
    Purpose.OWNER: timedelta(hours=24),
    Purpose.DEVICE: timedelta(minutes=15),
    Purpose.RECOVERY: timedelta(hours=24),
    Purpose.SEAT: timedelta(hours=24),
}
MAX_WRONG_GUESSES = 20
GUESS_WINDOW = timedelta(minutes=10)
SPENT = "This link has been used, has expired or was replaced by a newer one. Ask for a new one."


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def make_link(purpose: Purpose, *, destination: str = "/", **subject: Any) -> str:
    """Return the path of a new link for a `user` or a `seat`. It replaces their earlier one."""
    now, token = timezone.now(), secrets.token_urlsafe(24)
    OneUseLink.objects.filter(expires_at__lt=now).delete()
    OneUseLink.objects.filter(purpose=purpose, **subject).delete()
    OneUseLink.objects.create(
        digest=_digest(token),
        purpose=purpose,
        destination=destination,
        expires_at=now + LIFETIMES[purpose],
        **subject,
    )
    return reverse("link", args=[token])


def find_link(token: str) -> OneUseLink | None:
    return OneUseLink.objects.filter(digest=_digest(token), expires_at__gt=timezone.now()).first()


def spend(link: OneUseLink) -> None:
    deleted, _ = OneUseLink.objects.filter(pk=link.pk).delete()
    if not deleted:
        raise Refused(SPENT)


def check_guessing(address: str) -> None:
    recent = WrongGuess.objects.filter(address=address, at__gt=timezone.now() - GUESS_WINDOW)
    if recent.count() >= MAX_WRONG_GUESSES:
        raise TooMany("Too many wrong links were tried from this device. Try again in ten minutes.")


def record_wrong_guess(address: str) -> None:
    WrongGuess.objects.filter(at__lt=timezone.now() - GUESS_WINDOW).delete()
    WrongGuess.objects.create(address=address)
