"""The `starledger` command."""

import os
import sys

from django.core.management import execute_from_command_line

from campaign.config import data_folder


def main() -> None:
    # The settings read these, so they must be in the environment before Django starts.
    if sys.argv[1:2] == ["serve"]:
        if "--demo" in sys.argv:
            os.environ["STARLEDGER_DATA"] = str(data_folder.prepare() / "demo")
            os.environ.pop("DATABASE_URL", None)
        os.environ["STARLEDGER_LAN"] = str("--lan" in sys.argv)
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.config.settings"
    execute_from_command_line(["starledger", *sys.argv[1:]])
