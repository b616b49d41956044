import secrets

from django.db import models

MAX_NAME = 60
MAX_PHRASE = 200
MAX_TEXT = 2000


def new_key() -> str:
    return secrets.token_hex(8)


def new_secret() -> str:
    return secrets.token_hex(16)


class Keyed(models.Model):
    """Browsers know a row by a random key only: a counting id would betray the rows hidden between."""

    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)

    class Meta:
        abstract = True
