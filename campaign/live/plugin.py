from campaign.live.models import Connection
from campaign.tables import keep_on_server

keep_on_server(Connection)
