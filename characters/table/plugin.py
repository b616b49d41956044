from django.template import Context
from django.utils.html import format_html

from campaign.notes.targets import register_link_targets
from campaign.slots import fill_slot, fills_slot
from campaign.stylesheets import add_stylesheet
from campaign.templatetags.starledger import here
from characters.link_targets import LINK_TARGETS

add_stylesheet("table", 60)
register_link_targets(*LINK_TARGETS)
fill_slot("tabs", "table/tabs.html", position=100)


@fills_slot("below_seats")
def link_to_table(context: Context) -> str:
    return format_html('<a class="button primary" href="{}">Go to the table</a>', here(context, "table"))
