from campaign.tables import export_tables
from characters.library.models import LibraryGear, LibraryOpponent

export_tables(LibraryOpponent, LibraryGear)
