from campaign.chat.services import erase, may_take_back
from campaign.feed.kinds import EntryKind, register_entry_kinds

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
