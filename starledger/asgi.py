import os

from django.conf import settings
from django.core.asgi import get_asgi_application
from servestatic import ServeStaticASGI

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "starledger.settings")
_django = get_asgi_application()

# These import models, which Django must have loaded first.
from campaign.live.streams import Streams  # noqa: E402
from starledger.server.proxy import HttpsUnlessStated  # noqa: E402
from starledger.server.thread_pools import ThreadPools  # noqa: E402

application = ServeStaticASGI(
    Streams(ThreadPools(HttpsUnlessStated(_django) if settings.ON_HTTPS else _django)),
    root=settings.STATIC_ROOT,
    prefix=settings.STATIC_URL,
    immutable_file_test=r"\.[0-9a-f]{12}\.",
    autorefresh=settings.DEBUG,
    max_age=0 if settings.DEBUG else 60,
)
if settings.DEBUG:
    # The files as they are being edited come before the copies that were collected at the start.
    for folder in settings.STATICFILES_DIRS:
        application.add_files(folder, prefix=settings.STATIC_URL)
