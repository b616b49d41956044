from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from campaign.prepared import one, prepared


@prepared
def _session(*, key: str) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)


class SessionStore(db.SessionStore):
    """Django's own, with the query that every request makes prepared."""

    def _validate_session_key(self, key: str | None) -> bool:
        # A cookie can spell any character, even one that PostgreSQL refuses to look up.
        return bool(key and key.isalnum())

    def _get_session_from_db(self) -> Any:
        stored = one(_session(key=self.session_key))
        if stored and stored.expire_date > timezone.now():
            return stored
        self._session_key = None
        return None
