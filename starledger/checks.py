"""Mistakes in what features declare. They stop the start, as they would otherwise lose data or pages in silence."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.urls import URLResolver

from campaign.tables import DECLARED_TABLES


def require_declared_tables() -> None:
    packages = {feature.partition(".")[0] for feature in settings.FEATURES}
    for model in apps.get_models():
        if model.__module__.partition(".")[0] in packages and model._meta.label_lower not in DECLARED_TABLES:
            raise ImproperlyConfigured(
                f"Does {model._meta.label} travel in exports? Name it in `export_tables` or `keep_on_server`."
            )


def url_names(patterns: Iterable[Any], prefix: str = "") -> Iterator[str]:
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from url_names(pattern.url_patterns, f"{pattern.namespace}:" if pattern.namespace else prefix)
        else:
            yield f"{prefix}{pattern.name}"


def require_distinct_url_names(patterns: Iterable[Any]) -> None:
    for name, count in Counter(url_names(patterns)).items():
        if count > 1:
            raise ImproperlyConfigured(f"The address name “{name}” is declared twice.")
