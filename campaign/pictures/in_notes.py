from collections.abc import Collection

from django.utils.html import format_html

from campaign.notes.models import Note
from campaign.notes.targets import Embed
from campaign.pictures.embeds import attachments_for, name_key
from campaign.pictures.serving import picture_url
from campaign.seats.models import Seat


def embedded_pictures(seat: Seat, note: Note, embeds: Collection[Embed], base: str = "") -> dict[Embed, str]:
    """The HTML of each embed that names a picture which this seat may see. `base` is as for `picture_url`."""
    attachments = attachments_for(seat, note) if note.pk else []
    digests = {name_key(each.file_name): each.picture for each in attachments if each.file_name}
    return {
        embed: format_html(
            '<a data-zoom href="{}"><img src="{}" alt="{}" loading="lazy"></a>',
            picture_url(seat.campaign, digest, "full", base),
            picture_url(seat.campaign, digest, "page", base),
            # In Obsidian, a number there is a width.
            "A picture" if not embed.alt or embed.alt.replace("x", "").isdecimal() else embed.alt,
        )
        for embed in embeds
        if (digest := digests.get(name_key(embed.name)))
    }
