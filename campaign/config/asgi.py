import os

from django.conf import settings
from django.core.asgi import get_asgi_application
from servestatic import ServeStaticASGI

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.config.settings")
_django = get_asgi_application()

# These import models, which Django must have loaded first.
from campaign.config.lanes import Lanes  # noqa: E402
from campaign.config.proxy import HttpsUnlessStated  # noqa: E402
from campaign.live.streams import Streams  # noqa: E402

application = ServeStaticASGI(
    Streams(Lanes(HttpsUnlessStated(_django) if settings.ON_HTTPS else _django)),
    root=settings.STATIC_ROOT,
    prefix=settings.STATIC_URL,
    immutable_file_test=r"\.[0-9a-f]{12}\.",
)
