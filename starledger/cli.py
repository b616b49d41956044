"""The `starledger` command."""

import gc
import os
import sqlite3
import sys
from importlib.metadata import version

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line
from django.db import DatabaseError

from campaign import outages
from starledger.backups import versions
from starledger.server import data_folder

USAGE = """\
starledger signin [USERNAME]             print a link for setting a new password
starledger serve [--port N] [--lan] [--tunnel [ADDRESS]] [--demo] [--workers N] [--dev]
starledger audit                         check every sheet against its ledger
starledger backup FILE                   copy the whole database, even during play
starledger restore FILE                  replace the whole database with a backup
starledger export CAMPAIGN FILE          write one campaign to a file
starledger import FILE --owner USERNAME  add a campaign from such a file
starledger import_notes CAMPAIGN FOLDER  add Markdown notes from a folder or a zip
starledger move_to_postgres              copy the whole server to DATABASE_URL

Add --help to a command for more. Django's own commands work too."""
NEED_CURRENT_DATABASE = ("signin", "audit", "export", "import", "import_notes")


def main() -> None:
    command, *arguments = sys.argv[1:] or ["--help"]
    if command in ("--help", "-h") or sys.argv[1:] == ["help"]:
        print(USAGE)
    elif command == "--version":
        print(version("starledger"))
    else:
        try:
            _run(command, arguments)
        except (DatabaseError, sqlite3.Error) as error:
            sys.exit(f"{outages.describe(error) or 'The database reported an error.'} ({str(error).strip()})")
        except OSError as error:
            sys.exit(f"{error.filename}: {error.strerror}." if error.filename else error.strerror or str(error))
        except (CommandError, ImproperlyConfigured) as error:
            sys.exit(str(error))


def _run(command: str, arguments: list[str]) -> None:
    # Databases, backups and exports hold every secret of a campaign.
    os.umask(0o077)
    # Nearly all that loading and migrating make is kept, so looking for garbage as often as usual is wasted time.
    gc.set_threshold(50_000)
    # The settings read these, so they must be in the environment before Django starts.
    if command == "serve":
        if "--demo" in arguments:
            os.environ["STARLEDGER_DATA"] = str(data_folder.prepare() / "demo")
            os.environ.pop("DATABASE_URL", None)
        os.environ["STARLEDGER_LAN"] = str("--lan" in arguments)
        os.environ["STARLEDGER_TUNNEL"] = str(any(each.split("=")[0] == "--tunnel" for each in arguments))
        os.environ["STARLEDGER_DEV"] = str("--dev" in arguments)
    os.environ["DJANGO_SETTINGS_MODULE"] = "starledger.settings"
    django.setup()
    gc.freeze()
    if command in NEED_CURRENT_DATABASE and not {"--help", "-h"} & set(arguments):
        versions.require_current()
    execute_from_command_line(["starledger", command, *arguments])
