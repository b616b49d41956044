from campaign.slots import fill_slot
from campaign.tables import export_tables
from characters.favourites.models import PinnedHolding, PinnedNames

export_tables(PinnedHolding, PinnedNames)
fill_slot("holding_actions", "favourites/toggle.html")
