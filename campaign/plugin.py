from typing import TypedDict

from campaign.feed.kinds import EntryKind, by_master_or_last_author, register_entry_kind
from campaign.feed.undo import CorrectionFacts, load_corrections
from campaign.services.messages import erase, may_take_back


class SignalFacts(TypedDict, total=False):
    withdraws: bool
    """Those who may no longer read the entry that it is about must lose its card."""


class NoticeFacts(TypedDict, total=False):
    arrival: bool


register_entry_kind(EntryKind("signal", facts=SignalFacts))
for name in ("undo", "redo"):
    register_entry_kind(
        EntryKind(
            name,
            "feed/correction.html",
            facts=CorrectionFacts,
            load=load_corrections,
            nests=False,
            may_undo=by_master_or_last_author,
        )
    )
register_entry_kind(EntryKind("notice", "feed/notice.html", facts=NoticeFacts, same_for_bystanders=True))
# On seeing this kind, streams check that their viewers still hold their seats.
register_entry_kind(EntryKind("seats", "feed/notice.html", same_for_bystanders=True))
register_entry_kind(
    EntryKind(
        "message",
        "feed/message.html",
        changes_pages=False,
        same_for_bystanders=True,
        is_letter=True,
        may_undo=may_take_back,
        revert=erase,
        can_redo=False,
        undo_label="Take back",
    )
)
