from campaign.feed.kinds import EntryKind, register_entry_kind
from campaign.services.messages import may_take_back, take_back

register_entry_kind(EntryKind("signal"))
register_entry_kind(EntryKind("notice", "feed/notice.html", same_for_bystanders=True))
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
        undo=take_back,
        undo_label="Take back",
    )
)
