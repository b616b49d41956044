from campaign.models import Adventure, Campaign, Figure, GameSession
from campaign.stylesheets import add_stylesheet
from campaign.tables import export_tables

add_stylesheet("base", 0)
add_stylesheet("controls", 10)
add_stylesheet("frame", 20)
add_stylesheet("lists", 30)
export_tables(Campaign, left_out=("invite_code", "invite_open", "imported_at", "archived_at", "deleted_at"))
export_tables(Figure, left_out=("role",))
export_tables(Adventure, GameSession)
