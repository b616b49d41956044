from django.template import Context
from django.urls import reverse
from django.utils.html import format_html

from campaign.slots import fills_slot


@fills_slot("server_owner")
def link_to_backups(context: Context) -> str:
    return format_html('<a class="button" href="{}">Backups</a>', reverse("backups"))
