from django.db.models import Exists, OuterRef

from campaign.feed.kinds import always, by_master, register_entry_kinds
from campaign.figure_kinds import register_figure_kinds
from campaign.menus import Link, menu_item
from campaign.searchable import register_searchable
from campaign.seats.models import Seat
from campaign.stylesheets import add_stylesheet
from campaign.tables import export_tables
from characters.ledger.kinds import with_lines
from characters.sheet_annotations import read_with_sheet
from characters.sheets.figure_kind import CharacterKind
from characters.sheets.models import Character
from characters.sheets.search import CHARACTERS
from characters.sheets.services import Scores
from rolls.kinds import register_roll_kinds
from rolls.requests.models import Answer

add_stylesheet("sheet", 50)
register_searchable(CHARACTERS)
register_figure_kinds(CharacterKind)
export_tables(Character)
read_with_sheet("player_is_asked", Exists(Answer.objects.filter(figure__player=OuterRef("player"), waiting=True)))
register_roll_kinds(Scores)
register_entry_kinds(
    # A sheet is edited or retired, not undone.
    with_lines("opening", template="sheets/cards/opening.html", nests=False),
    with_lines("status", may_undo=by_master, follows=always),
)


@menu_item(100)
def characters(seat: Seat) -> list[Link]:
    own = Character.objects.filter(player=seat).order_by("status", "id")
    new = Link(
        "New character", seat.campaign.game.create_view, "a spare, or one that you run" if seat.is_master else ""
    )
    return [*(Link(each.name, "sheet", each.get_status_display(), (each.key,)) for each in own), new]
