from importlib import import_module

from django.apps import AppConfig
from django.conf import settings


class StarledgerConfig(AppConfig):
    name = "starledger"

    def ready(self) -> None:
        for feature in settings.FEATURES:
            import_module(f"{feature}.plugin")
        # It imports models, which are not loaded until now.
        from starledger import checks  # noqa: PLC0415

        checks.require_declared_tables()
