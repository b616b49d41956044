from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class StarledgerConfig(AppConfig):
    name = "starledger"

    def ready(self) -> None:
        autodiscover_modules("plugin")
        # It imports models, which are not loaded until now.
        from starledger import checks  # noqa: PLC0415

        checks.require_declared_tables()
