"""The folder that holds the database, the secret key and the collected static files."""

import os
import secrets
from pathlib import Path

import platformdirs


def prepare() -> Path:
    chosen = os.environ.get("STARLEDGER_DATA") or platformdirs.user_data_dir("starledger", appauthor=False)
    folder = Path(chosen).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(50), encoding="ascii")
    return path.read_text(encoding="ascii").strip()
