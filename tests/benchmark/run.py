"""Drives the real server over loopback, and prints each figure beside its target."""

import argparse
import asyncio
import platform
import time
from contextlib import ExitStack

import psutil
from django.conf import settings
from django.core.management import call_command
from django.db import connections
from django.db.utils import ConnectionHandler

from starledger.server.environment import postgres_database
from starledger.server.workers import allow_many_sockets
from tests.benchmark import library, sections
from tests.benchmark.bench import Bench
from tests.benchmark.browser import browser
from tests.benchmark.damage import damage
from tests.benchmark.limits import limits
from tests.benchmark.search import search
from tests.benchmark.take_home import take_home
from tests.benchmark.years import analyze
from tests.support.postgres import INITDB, Cluster
from tests.support.server import Server

SECTIONS = {
    "idle": sections.idle,
    "tap": sections.tap,
    "throughput": sections.throughput,
    "sheet": sections.sheet,
    "visit": sections.visit,
    "browser": browser,
    "damage": damage,
    "crowd": sections.crowd,
    "streams": sections.streams,
    "size": sections.size,
    "limits": limits,
    "jobs": sections.jobs,
    "library": library.library,
    "search": search,
    "take-home": take_home,
}


def main():
    parser = argparse.ArgumentParser("bin/bench", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"by default all of: {', '.join(SECTIONS)}")
    parser.add_argument("--postgres", action="store_true", help="two workers on a throw-away PostgreSQL cluster")
    parser.add_argument("--samples", type=int, default=500, help="for each timing")
    options = parser.parse_args()
    if unknown := set(options.sections) - SECTIONS.keys():
        parser.error(f"there is no section {min(unknown)}")
    if options.samples < 10:
        parser.error("--samples must be at least 10")
    if options.postgres and not INITDB:
        parser.error("--postgres needs PostgreSQL's server programs, such as initdb")
    start = time.monotonic()
    allow_many_sockets()
    with ExitStack() as stack:
        arguments, environment = [], {"STARLEDGER_URL": "", "STARLEDGER_ACTIONS_PER_MINUTE": "1000000"}
        if options.postgres:
            url = stack.enter_context(Cluster(durable=True)).new_database()
            connections.settings["default"] = ConnectionHandler({"default": postgres_database(url)}).settings["default"]
            del connections["default"]
            arguments, environment["DATABASE_URL"] = ["--workers", "2"], url
        call_command("migrate", verbosity=0)
        server = stack.enter_context(Server(settings.DATA_DIR, *arguments, **environment))
        database = "PostgreSQL, two workers" if options.postgres else "SQLite"
        print(f"{database}; Python {platform.python_version()}; {platform.system()}, {psutil.cpu_count()} cores")
        try:
            asyncio.run(measure(Bench(server, options.samples, options.postgres), options.sections))
        finally:
            assert "Traceback" not in server.output, server.output
    print(f"The run took {(time.monotonic() - start) / 60:.1f} minutes.")


async def measure(bench, wanted):
    await bench.warm_up()
    for name, section in SECTIONS.items():
        if name in wanted or not wanted:
            analyze()
            await section(bench)
