from django.db import models
from django.utils import timezone

from campaign.feed.models import Entry
from campaign.models import Campaign

MAX_ADDRESS = 400


class Webhook(models.Model):
    """A campaign's channel, and how far its feed has been sent. Another address gets another row."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="webhook")
    address = models.CharField(max_length=MAX_ADDRESS)
    posts_recaps = models.BooleanField(default=True)
    posts_next_session = models.BooleanField(default=True)
    posts_rolls = models.BooleanField(default=False)
    # Entries' ids: the last that has been dealt with, and the last before each choice was ticked.
    cursor = models.BigIntegerField(default=0)
    rolls_after = models.BigIntegerField(default=0)
    next_session_after = models.BigIntegerField(default=0)
    recaps_since = models.DateTimeField(default=timezone.now)
    wants_test = models.BooleanField(default=False)
    # The process that is sending, and until when no other may.
    leased_by = models.CharField(max_length=32, blank=True)
    leased_until = models.DateTimeField(default=timezone.now)
    retry_at = models.DateTimeField(default=timezone.now)
    failures_in_a_row = models.PositiveIntegerField(default=0)
    is_stopped = models.BooleanField(default=False)
    failure = models.CharField(max_length=300, blank=True)
    failed_at = models.DateTimeField(null=True)
    sent_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Webhook of {self.campaign}"


class Post(models.Model):
    """A message in the channel. Its text is not kept, so what is taken back leaves no copy here."""

    class Topic(models.TextChoices):
        FEED = "feed"
        RECAP = "recap"
        NEXT_SESSION = "next_session"

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="posts")
    topic = models.CharField(max_length=20, choices=Topic)
    # The id of what it tells of. No foreign key: the message must be found after that row has gone.
    subject = models.BigIntegerField(default=0)
    # Empty once someone has deleted it in Discord.
    message_id = models.CharField(max_length=64, blank=True)
    digest = models.CharField(max_length=64)
    # Of a recap's title, summary and end, which are cheaper to read than the recap.
    source_digest = models.CharField(max_length=64, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.topic} {self.message_id}"


class PostedEntry(models.Model):
    post = models.ForeignKey(Post, models.CASCADE, related_name="lines")
    entry = models.OneToOneField(Entry, models.CASCADE, related_name="posted")

    def __str__(self) -> str:
        return f"Entry {self.entry_id} in {self.post}"
