"""The style and script that the file carries inside it, and the policy that lets it load nothing else."""

import base64
import hashlib
import re
from functools import cache

from django.conf import settings
from django.utils.safestring import SafeString, mark_safe

from campaign.stylesheets import STYLESHEETS

STATIC = settings.ASSETS_DIR / "static"
OF_PAGES = ["css/history.css", "css/recap.css", "css/paper.css"]


def data_url(content_type: str, content: bytes) -> str:
    return f"data:{content_type};base64,{base64.b64encode(content).decode()}"


def _with_art(name: str) -> str:
    path = STATIC / name
    return re.sub(
        r'url\("([^":]+\.svg)"\)',
        lambda found: f'url("{data_url("image/svg+xml", (path.parent / found[1]).read_bytes())}")',
        path.read_text(encoding="utf-8"),
    )


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


@cache
def assets(game_stylesheet: str) -> dict[str, SafeString]:
    names = [*sorted(STYLESHEETS, key=STYLESHEETS.__getitem__), game_stylesheet, *OF_PAGES, "take_home/file.css"]
    style = "".join(map(_with_art, dict.fromkeys(names)))
    script = (STATIC / "take_home/file.js").read_text(encoding="utf-8")
    policy = (
        f"default-src 'none'; img-src data:; style-src {_hash(style)}; script-src {_hash(script)}; "
        "base-uri 'none'; form-action 'none'"
    )
    return {"style": mark_safe(style), "script": mark_safe(script), "policy": mark_safe(policy)}
