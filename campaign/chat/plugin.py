from campaign.chat.services import erase, may_take_back
from campaign.feed.kinds import EntryKind, register_entry_kinds
from campaign.feed.search import searchable_entries
from campaign.searchable import register_searchable

register_searchable(searchable_entries("message", "Chat", 50, is_erasable=True))
register_entry_kinds(
    EntryKind(
        "message",
        "chat/message.html",
        changes_pages=False,
        same_for_bystanders=True,
        is_direct_message=True,
        may_undo=may_take_back,
        revert=erase,
        can_redo=False,
        undo_label="Take back",
    )
)
