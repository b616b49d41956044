"""A webhook while this process alone may send to it. No transaction is open during a request."""

import hashlib
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import zip_longest
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from campaign.live.wakeups import THIS_SERVER
from starledger.discord import client
from starledger.discord.models import Post, Webhook

LEASE = timedelta(seconds=60)
# What happens in this time goes into one message.
GAP_SECONDS = 1.0


class LeaseLost(Exception):
    """The webhook was removed or replaced, or another process has taken over."""


def digest(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()


class Channel:
    def __init__(self, webhook: Webhook) -> None:
        self.webhook = webhook
        self.pause = 0.0

    @property
    def _leased(self) -> QuerySet[Webhook]:
        return Webhook.objects.filter(pk=self.webhook.pk, leased_by=THIS_SERVER)

    def update(self, **values: Any) -> None:
        if not self._leased.update(**values):
            raise LeaseLost

    def note_failure(self, text: str, **values: Any) -> None:
        self._leased.update(failure=text, failed_at=timezone.now(), **values)

    def rest(self) -> None:
        time.sleep(self.pause)
        self.pause = 0

    def _request(self, method: str, message_id: str = "", content: str = "") -> str:
        self.rest()
        self.update(leased_until=timezone.now() + LEASE)
        self.pause = GAP_SECONDS
        try:
            reply = client.request(self.webhook.address, method, message_id, content)
        except client.MessageGone:
            return ""
        except client.Rejected as rejected:
            self.note_failure(str(rejected))
            return message_id
        self.pause = min(max(GAP_SECONDS, reply.wait), LEASE.total_seconds() / 2)
        self.update(sent_at=timezone.now(), failures_in_a_row=0)
        return message_id or reply.message_id

    def say(self, content: str) -> str:
        """Gives the new message's id."""
        return self._request("POST", content=content)

    def post(self, topic: str, content: str, subject: int = 0) -> Post:
        message_id = self.say(content)
        return self.webhook.posts.create(topic=topic, subject=subject, message_id=message_id, digest=digest(content))

    def revise(self, post: Post, content: str) -> None:
        """With no content, the message is deleted."""
        if not content:
            if post.message_id:
                self._request("DELETE", post.message_id)
            post.delete()
        elif post.message_id and post.digest != digest(content):
            post.message_id, post.digest = self._request("PATCH", post.message_id, content), digest(content)
            post.save(update_fields=["message_id", "digest"])

    def show(self, topic: str, subject: int, parts: list[str]) -> None:
        """Make the messages about one subject say this."""
        for post, content in zip_longest(list(self.webhook.posts.filter(topic=topic, subject=subject)), parts):
            if post:
                self.revise(post, content or "")
            else:
                self.post(topic, content, subject)


@contextmanager
def leased(webhook_id: int) -> Iterator[Channel | None]:
    now, row = timezone.now(), Webhook.objects.filter(pk=webhook_id)
    free = row.filter(leased_until__lte=now, retry_at__lte=now, is_stopped=False)
    if not free.update(leased_by=THIS_SERVER, leased_until=now + LEASE):
        yield None
        return
    try:
        webhook = row.first()
        yield Channel(webhook) if webhook else None
    finally:
        row.filter(leased_by=THIS_SERVER).update(leased_by="", leased_until=timezone.now())
