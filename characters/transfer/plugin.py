from campaign.feed.kinds import EntryKind, register_entry_kind

register_entry_kind(EntryKind("arrival", "transfer/card.html"))
