from campaign.feed.signals import entries_corrected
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
