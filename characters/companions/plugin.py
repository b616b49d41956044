from django.db.models import Exists, OuterRef

from campaign.feed.kinds import by_master_or_last_author, register_entry_kinds
from campaign.figure_kinds import register_figure_kinds
from campaign.notes.targets import TargetKind, register_link_targets
from campaign.searchable import register_searchable
from campaign.seats.models import Seat
from campaign.slots import fill_slot
from campaign.tables import export_tables
from characters.companions.figure_kind import CompanionKind
from characters.companions.models import Companion, CompanionAttack
from characters.companions.search import COMPANIONS, known_to
from characters.companions.services import keeping
from characters.ledger.kinds import with_lines
from characters.ledger.signals import sheets_corrected
from characters.sheet_annotations import read_with_sheet
from characters.sheets.signals import handed_over

handed_over.connect(keeping.follow_owner)
sheets_corrected.connect(keeping.require_within_limit)

register_figure_kinds(CompanionKind)
export_tables(Companion, CompanionAttack)
register_searchable(COMPANIONS)
register_link_targets(
    TargetKind(
        "companion",
        "Companion",
        25,
        Companion,
        known_to,
        "companion",
        redirect_field="target_figure",
        may_open=Seat.runs,
    )
)
# Joining and coming back are of this kind too.
register_entry_kinds(with_lines("dismissal", needs_figure=True, may_undo=by_master_or_last_author))
read_with_sheet("has_companions", Exists(Companion.objects.filter(owner=OuterRef("pk"), serving=1)))
fill_slot("below_sheet", "companions/on_sheet.html")
fill_slot("printed_lists", "companions/on_paper.html")
