"""The channel has one message about the next session. A change is a new one, as nobody notices an edit."""

from campaign.feed.audiences import entries_for
from campaign.seats.models import Seat
from characters.planning.models import Plan
from characters.planning.services import KIND
from starledger.discord import wording
from starledger.discord.channel import Channel
from starledger.discord.models import Post


def show(channel: Channel, viewer: Seat, read_up_to: int) -> None:
    webhook = channel.webhook
    standing = entries_for(viewer).filter(kind=KIND, struck=False)
    newest = standing.order_by("id").values_list("id", flat=True).last() or 0
    if newest > read_up_to:
        return
    posts = list(webhook.posts.filter(topic=Post.Topic.NEXT_SESSION))
    outdated = [post for post in posts if post.subject != newest]
    is_news = bool(outdated) or newest > webhook.next_session_after
    if webhook.posts_next_session and newest and is_news and posts == outdated:
        plan = Plan.objects.filter(campaign=viewer.campaign).first()
        if plan and (text := wording.next_session(plan)):
            channel.post(Post.Topic.NEXT_SESSION, text, newest)
    for post in outdated:
        channel.revise(post, "")
