from campaign.tables import export_tables
from characters.initiative.models import Preference

export_tables(Preference)
