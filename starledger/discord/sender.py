"""The threads that send. One looks for webhooks with news, and gives each a thread until it has caught up.

None runs while there is no webhook.
"""

import logging
import threading
import time
from datetime import timedelta

from django.db import connection
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from campaign.feed.models import Entry
from campaign.live import wakeups
from starledger.discord import client, mirror
from starledger.discord.channel import Channel, LeaseLost, leased
from starledger.discord.models import Webhook

logger = logging.getLogger(__name__)

# It polls, so that a roll does nothing for it and any worker's news is found.
POLL_SECONDS = 1
LONGEST_RETRY_SECONDS = 60


def resume() -> None:
    """A frequent task: it starts sending with the server, and takes over from a worker that has died."""
    webhooks = Webhook.objects.filter(is_stopped=False)
    if not dispatcher.is_running and webhooks.exists():
        if connection.vendor == "sqlite":
            # SQLite has one server, so another's lease is from before a restart.
            left_over = webhooks.exclude(leased_by=wakeups.THIS_SERVER)
            left_over.update(leased_by="", leased_until=timezone.now())
        dispatcher.start()


def catch_up(webhook_id: int) -> None:
    with leased(webhook_id) as channel:
        if channel is None:
            return
        try:
            while mirror.advance(channel):
                channel.rest()
            channel.rest()
            if channel.webhook.failures_in_a_row:
                channel.update(failures_in_a_row=0)
        except LeaseLost:
            pass
        except client.Unusable as failure:
            channel.note_failure(str(failure), is_stopped=True, wants_test=False)
        except client.Failure as failure:
            _retry_later(channel, str(failure), failure.wait)
        except Exception:
            if Webhook.objects.filter(pk=webhook_id).exists():
                logger.exception("Could not post to Discord")
                _retry_later(channel, "Starledger could not prepare a message. The server's log says why.")


def _retry_later(channel: Channel, text: str, wait: float = 0) -> None:
    failures = channel.webhook.failures_in_a_row
    wait = wait or min(2 ** min(failures, 10), LONGEST_RETRY_SECONDS)
    channel.note_failure(text, failures_in_a_row=failures + 1, retry_at=timezone.now() + timedelta(seconds=wait))


def _look() -> dict[int, bool]:
    """Each working webhook, and whether it has something to send now."""
    now = timezone.now()
    news = Entry.objects.filter(campaign=OuterRef("campaign"), id__gt=OuterRef("cursor"))
    is_due = Q(retry_at__lte=now, leased_until__lte=now, campaign__deleted_at=None) & (
        Q(wants_test=True) | Q(Exists(news))
    )
    return dict(Webhook.objects.filter(is_stopped=False).annotate(is_due=is_due).values_list("id", "is_due"))


class Dispatcher:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.woken = threading.Event()
        self.is_running = False
        self.busy: set[int] = set()

    def start(self) -> None:
        with self.lock:
            self.woken.set()
            if not self.is_running:
                self.is_running = True
                threading.Thread(target=self._run, name="discord", daemon=True).start()

    def _run(self) -> None:
        while True:
            self.woken.clear()
            has_webhooks = self._dispatch()
            with self.lock:
                if not has_webhooks and not self.woken.is_set():
                    self.is_running = False
                    break
            self.woken.wait(POLL_SECONDS)
        connection.close()

    def _dispatch(self) -> bool:
        try:
            webhooks = _look()
        except Exception:
            logger.exception("Could not look for news for Discord")
            connection.close()
            time.sleep(15)
            return True
        for webhook_id, is_due in webhooks.items():
            if is_due and webhook_id not in self.busy:
                self.busy.add(webhook_id)
                threading.Thread(target=self._send, args=[webhook_id], name="discord", daemon=True).start()
        return bool(webhooks)

    def _send(self, webhook_id: int) -> None:
        try:
            catch_up(webhook_id)
        except Exception:
            logger.exception("Could not post to Discord")
        finally:
            self.busy.discard(webhook_id)
            connection.close()


dispatcher = Dispatcher()
