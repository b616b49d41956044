"""The command that lets the owner back in, as it must be typed for this installation."""

import logging
import os
import shlex
import shutil
import sys
import sysconfig
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import platformdirs
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

logger = logging.getLogger(__name__)

# Where the Dockerfile installs Starledger.
IMAGE_PREFIX = "/opt/starledger"
IN_IMAGE = "docker compose exec starledger starledger signin"
PROXY_HEADERS = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-Ip")


@dataclass(frozen=True)
class Advice:
    where: str
    command: str = ""
    """Empty if it would show the server's paths to someone who is not at it."""


def advice_for(request: HttpRequest) -> Advice:
    if sys.prefix == IMAGE_PREFIX and any(map(os.path.exists, ("/.dockerenv", "/run/.containerenv"))):
        return Advice("in the folder of the compose file", IN_IMAGE)
    on_windows = os.name == "nt"
    where = "in PowerShell" if on_windows else "in a terminal"
    if os.environ.get("DATABASE_URL"):
        # It may hold a password, so it is never shown.
        where += ", with DATABASE_URL set as for the server"
    typed = command(_program(), _chosen_folder(), on_windows=on_windows)
    if _is_at_the_server(request):
        return Advice(where, typed)
    _log_once(where, typed)
    return Advice(where)


def command(program: str, folder: str, *, on_windows: bool) -> str:
    if on_windows:
        typed = f"& {_for_powershell(program)} signin"
        return f"$env:STARLEDGER_DATA = {_for_powershell(folder)}; {typed}" if folder else typed
    typed = f"{shlex.quote(program)} signin"
    return f"STARLEDGER_DATA={shlex.quote(folder)} {typed}" if folder else typed


def _for_powershell(text: str) -> str:
    """It takes curly single quotes for straight ones."""
    return "'" + "".join(each + each if each in "'\u2018\u2019" else each for each in text) + "'"


def _program() -> str:
    """In full, as a checkout's `.venv` is on nobody's PATH."""
    return shutil.which("starledger", path=sysconfig.get_path("scripts")) or shutil.which("starledger") or "starledger"


def _chosen_folder() -> str:
    usual = Path(platformdirs.user_data_dir("starledger", appauthor=False)).resolve()
    return "" if usual == settings.DATA_DIR else str(settings.DATA_DIR)


def _is_at_the_server(request: HttpRequest) -> bool:
    """Behind a proxy or a tunnel, a stranger's request comes from this machine too."""
    if settings.PUBLIC_URL or settings.SECURE_PROXY_SSL_HEADER or any(map(request.headers.get, PROXY_HEADERS)):
        return False
    host, _ = split_domain_port(request.get_host())
    return request.META.get("REMOTE_ADDR") in ("127.0.0.1", "::1") and host in ("127.0.0.1", "[::1]", "localhost")


@cache
def _log_once(where: str, typed: str) -> None:
    logger.info("If the owner's password is lost, run this %s: %s", where, typed)
