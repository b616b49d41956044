from campaign.tables import export_tables
from rolls.tables.models import RandomTable

export_tables(RandomTable)
