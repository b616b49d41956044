from functools import partial
from typing import TypedDict

from campaign.feed.kinds import EntryKind, by_master_or_last_author, notice, register_entry_kinds
from campaign.feed.models import Entry
from campaign.feed.undo import CorrectionFacts, load_corrections
from campaign.stylesheets import add_stylesheet
from campaign.tables import export_tables


class SignalFacts(TypedDict, total=False):
    withdraws: bool
    """Those who may no longer read the entry that it is about must lose its card."""


class NoticeFacts(TypedDict, total=False):
    arrival: bool


correction = partial(
    EntryKind,
    template="feed/correction.html",
    facts=CorrectionFacts,
    load=load_corrections,
    nests=False,
    may_undo=by_master_or_last_author,
)

add_stylesheet("cards", 40)
add_stylesheet("moments", 41)
export_tables(Entry, left_out=("idempotency_key",))
register_entry_kinds(
    EntryKind("signal", facts=SignalFacts),
    notice("notice", facts=NoticeFacts, same_for_bystanders=True),
    correction("undo"),
    correction("redo"),
)
