from campaign.feed.kinds import EntryKind, register_entry_kinds
from campaign.slots import fill_slot
from campaign.tables import export_tables
from rolls.requests.models import Answer, Request
from rolls.requests.services import load_requests

export_tables(Request, Answer)
register_entry_kinds(
    EntryKind("request", "requests/request.html", extended_by=Request, load=load_requests, nests=False)
)
fill_slot("above_page", "requests/above_page.html")
