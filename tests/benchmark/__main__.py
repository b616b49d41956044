import os

import django

# As in the tests, everything lives in a temporary data folder. The user's own database is never opened.
os.environ.pop("DATABASE_URL", None)
os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.benchmark.run import main  # noqa: E402

main()
