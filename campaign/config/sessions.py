"""Django's sessions and sign-in, with the two queries that every request makes prepared."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from campaign.models import User
from campaign.prepared import one, prepared
from campaign.storage import outages


@prepared
def _session(*, key: str) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)


@prepared
def _user(*, pk: int) -> QuerySet[User]:
    return User.objects.filter(pk=pk)


class Accounts(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return one(_user(pk=user_id))


class SessionStore(db.SessionStore):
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

    def _validate_session_key(self, key: str | None) -> bool:
        # A cookie can spell any character, even one that PostgreSQL refuses to look up.
        return bool(key and key.isalnum())

    def _get_session_from_db(self) -> Any:
        stored = one(_session(key=self.session_key or ""))
        if stored and stored.expire_date > timezone.now():
            return stored
        self._session_key = None
        return None
