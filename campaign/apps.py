from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        # Upper layers register their games, entry kinds and roll kinds in `plugin.py`.
        autodiscover_modules("plugin")
