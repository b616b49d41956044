"""Each feature lists its own addresses in `urls.py`."""

from importlib.util import find_spec

from django.apps import apps
from django.conf import settings
from django.urls import include, path

from starledger.checks import require_distinct_url_names

urlpatterns = [
    path("", include(f"{app.name}.urls"))
    for app in apps.get_app_configs()
    if app.name in settings.FEATURES and find_spec(f"{app.name}.urls")
]
require_distinct_url_names(urlpatterns)

handler400 = "campaign.views.bad_request"
handler403 = "campaign.views.forbidden"
handler404 = "campaign.views.not_found"
handler500 = "campaign.views.server_error"
