from typing import Any

from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError

from campaign import outages

BACKEND = "django.contrib.auth.backends.ModelBackend"
BACKEND_IN_VERSION_1 = "campaign.config.sessions.Accounts"


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        # A cookie can hold any character, even one that PostgreSQL refuses to look up.
        super().__init__(session_key if session_key and session_key.isalnum() else None)

    def load(self) -> dict[str, Any]:
        """Updates the backend's path in old sessions. A migration could not decode those signed with another key."""
        session = super().load()
        if session.get(BACKEND_SESSION_KEY) == BACKEND_IN_VERSION_1:
            session[BACKEND_SESSION_KEY] = BACKEND
        return session

    def save(self, must_create: bool = False) -> None:
        try:
            super().save(must_create)
        except UpdateError as error:
            # Django takes any failure for a session that was deleted meanwhile, even a full disk.
            failure = error.__context__
            if not (failure and outages.describe(failure)):
                raise
            if outages.describe(failure) != outages.NO_ROOM or not self._is_only_renewed():
                raise failure from failure.__cause__

    def _is_only_renewed(self) -> bool:
        """A renewal can wait for room on the disk: the next page tries again."""
        return self.load() | {"renewed": self.get("renewed")} == dict(self.items())
