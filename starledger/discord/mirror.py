"""Brings a channel up to date with the feed. Each step can be repeated, so the cursor moves only at the end."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from campaign.feed.audiences import entries_for
from campaign.feed.models import Entry
from campaign.seats.everyone import everyone
from campaign.seats.models import Seat
from starledger.discord import next_session, wording
from starledger.discord.channel import Channel, digest
from starledger.discord.models import Post, PostedEntry, Webhook
from starledger.recap.recaps import Recap

BATCH = 300
# Leaves room for the lines of a message to grow when they are corrected.
PACKED_LENGTH = 1600
LINE_KINDS = ("roll", "message")


def advance(channel: Channel) -> bool:
    """Deal with the next entries of one game session, or of the time between two. False if there are none."""
    webhook = Webhook.objects.select_related("campaign").filter(pk=channel.webhook.pk).first()
    if webhook is None or webhook.campaign.deleted_at:
        return False
    channel.webhook, viewer = webhook, everyone(webhook.campaign)
    if webhook.wants_test:
        channel.say(wording.greeting(viewer))
        channel.update(wants_test=False)
    news = _news(webhook)
    if not news:
        return False
    with timezone.override(webhook.campaign.zone):
        _follow_corrections(channel, viewer, news)
        if webhook.posts_rolls:
            _post_lines(channel, viewer, news)
        if any(entry.about_id or entry.kind not in LINE_KINDS for entry in news):
            _show_recaps(channel, viewer, news)
            next_session.show(channel, viewer, news[-1].pk)
    channel.update(cursor=news[-1].pk)
    return True


def _news(webhook: Webhook) -> list[Entry]:
    """Secret entries too: they only say what to read again."""
    entries = Entry.objects.filter(campaign=webhook.campaign_id, id__gt=webhook.cursor).order_by("id")
    news = list(entries.only("kind", "about", "session")[:BATCH])
    end = next((at for at, entry in enumerate(news) if entry.session_id != news[0].session_id), len(news))
    return news[:end]


def _lines(viewer: Seat, which: Q) -> dict[int, str]:
    entries = entries_for(viewer).filter(which, kind__in=LINE_KINDS).select_related("author", "figure", "roll")
    return {entry.pk: text for entry in entries.order_by("id") if (text := wording.line(viewer, entry))}


def _follow_corrections(channel: Channel, viewer: Seat, news: list[Entry]) -> None:
    causes = {entry.about_id for entry in news if entry.about_id}
    # A correction also strikes or settles the rolls that came of its roll, and some of those have no card.
    touched = (
        Q(lines__entry__in=causes)
        | Q(lines__entry__about__in=causes)
        | Q(lines__entry__struck_by__in=[entry.pk for entry in news])
    )
    for post in channel.webhook.posts.filter(touched).distinct() if causes else ():
        channel.rest()
        channel.revise(post, wording.fitted(list(_lines(viewer, Q(posted__post=post)).values())))


def _post_lines(channel: Channel, viewer: Seat, news: list[Entry]) -> None:
    wanted = [entry for entry in news if entry.pk > channel.webhook.rolls_after]
    ids = {entry.about_id if entry.kind == "reveal" else entry.pk for entry in wanted}
    while True:
        # Read after the pause, so that what is taken back meanwhile never leaves.
        channel.rest()
        packed = _first_message(_lines(viewer, Q(id__in=ids, posted=None)))
        if not packed:
            return
        content = wording.fitted(list(packed.values()))
        message_id = channel.say(content)
        with transaction.atomic():
            post = channel.webhook.posts.create(topic=Post.Topic.FEED, message_id=message_id, digest=digest(content))
            PostedEntry.objects.bulk_create(PostedEntry(post=post, entry_id=each) for each in packed)


def _first_message(lines: dict[int, str]) -> dict[int, str]:
    packed: dict[int, str] = {}
    room = PACKED_LENGTH
    for entry_id, text in lines.items():
        room -= wording.length(text) + 1
        if packed and room < 0:
            break
        packed[entry_id] = text
    return packed


def _changed_sessions(viewer: Seat, news: list[Entry]) -> Collection[int | None]:
    causes = Entry.objects.filter(id__in=[entry.about_id for entry in news if entry.about_id])
    changed = {news[0].session_id, *causes.values_list("session", flat=True)}
    if news[0].session_id is None:
        # Between sessions, stars, loot and levels are still added to the last one.
        changed.add(viewer.campaign.sessions.exclude(ended_at=None).values_list("id", flat=True).last())
    return changed


def _show_recaps(channel: Channel, viewer: Seat, news: list[Entry]) -> None:
    webhook, campaign = channel.webhook, viewer.campaign
    posts = webhook.posts.filter(topic=Post.Topic.RECAP)
    shown = dict(posts.values_list("subject", "source_digest"))
    wanted = Q(id__in=posts.values("subject"))
    if webhook.posts_recaps:
        wanted |= Q(ended_at__gte=webhook.recaps_since)
    ended = campaign.sessions.filter(wanted).exclude(ended_at=None).select_related("adventure").in_bulk()
    for reopened_or_discarded in shown.keys() - ended.keys():
        channel.show(Post.Topic.RECAP, reopened_or_discarded, [])
    changed = _changed_sessions(viewer, news)
    for session in ended.values():
        source = digest(session.adventure.title, session.summary, session.ended_at)
        if shown.get(session.pk) == source and session.pk not in changed:
            continue
        # A recap waits for the rolls that it sums up.
        if not session.entries.filter(id__gt=news[-1].pk).exists():
            channel.show(Post.Topic.RECAP, session.pk, wording.recap(Recap(viewer, session)))
            posts.filter(subject=session.pk).update(source_digest=source)
