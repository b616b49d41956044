import atexit
import os
import shutil
import tempfile

os.environ["STARLEDGER_DATA"] = tempfile.mkdtemp(prefix="starledger-tests-")
atexit.register(shutil.rmtree, os.environ["STARLEDGER_DATA"], ignore_errors=True)
for name in ("STARLEDGER_URL", "STARLEDGER_LAN", "STARLEDGER_TUNNEL"):
    os.environ.pop(name, None)
# Playwright keeps an event loop running in the thread that also uses the ORM.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from starledger.settings import *  # noqa: E402, F403
from starledger.settings import DATABASES, STORAGES  # noqa: E402

# A file, so that threads and the real server (tests/support/server.py) share the tests' database.
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["TEST"] = {"NAME": str(DATABASES["default"]["NAME"])}
    # Nothing here has to outlast a power cut. The real server keeps its own setting.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
