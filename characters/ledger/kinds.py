from functools import partial

from campaign.feed.kinds import EntryKind
from characters.ledger.corrections import LedgerFacts
from characters.ledger.history import load_changes

# A kind of entry whose card shows its ledger lines.
with_lines = partial(EntryKind, template="ledger/cards/ledger.html", facts=LedgerFacts, load=load_changes)
