from campaign.models import Adventure, Campaign, Figure, GameSession
from campaign.tables import export_tables

export_tables(Campaign, left_out=("invite_code", "invite_open", "imported_at", "archived_at", "deleted_at"))
export_tables(Figure, left_out=("role",))
export_tables(Adventure, GameSession)
