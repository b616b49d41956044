from starledger.discord.models import Webhook
from tests.access.row import MASTER, Row


def connected(table):
    Webhook.objects.create(campaign=table.campaign, address="not an address, so nothing can be sent")
    return []


ROWS = [
    Row("discord_status", MASTER, connected, is_page=False),
    Row("test_discord", MASTER, connected, post={}),
    Row("disconnect_discord", MASTER, connected, post={}),
]
