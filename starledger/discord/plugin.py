from campaign.campaigns.forms import SETTINGS_SECTIONS
from campaign.tables import keep_on_server
from starledger.discord.forms import DiscordForm
from starledger.discord.models import Post, PostedEntry, Webhook

keep_on_server(Webhook, Post, PostedEntry)
SETTINGS_SECTIONS.add("discord", DiscordForm)
