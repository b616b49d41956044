from django.db.models import QuerySet

from campaign.feed.signals import entries_corrected
from campaign.notes.targets import TargetKind, register_link_targets
from campaign.seats.models import Seat
from campaign.slots import fill_slot
from campaign.stylesheets import add_stylesheet
from campaign.tables import export_tables
from rolls.kinds import register_roll_kinds
from rolls.services.rolling import COMMANDS
from rolls.tables.models import RandomTable, ResultUse, TableRoll
from rolls.tables.services import OnTable, roll_by_name
from rolls.tables.uses import uses_corrected

export_tables(RandomTable, TableRoll, ResultUse)
register_roll_kinds(OnTable)
COMMANDS.add("table", roll_by_name)
entries_corrected.connect(uses_corrected)
fill_slot("tables_tab", "tables/tab.html")
add_stylesheet("random_tables", 65)


def tables_seen_by(seat: Seat) -> QuerySet[RandomTable]:
    tables = RandomTable.objects.filter(campaign=seat.campaign_id)
    return tables if seat.is_master else tables.none()


register_link_targets(
    TargetKind("table", "Table", 60, RandomTable, tables_seen_by, "random_table", roll_view="roll_table")
)
