from django.core.validators import RegexValidator
from django.db import models

validate_digest = RegexValidator(r"\A([0-9a-f]{32})?\Z", "That does not name a picture.")


class Pictured(models.Model):
    """Has a portrait or a cover. It holds the picture's digest, so a page can give its address with no query."""

    picture = models.CharField(max_length=32, blank=True, default="", editable=False, validators=[validate_digest])
    # The one that was last replaced or removed, which can be brought back.
    earlier_picture = models.CharField(
        max_length=32, blank=True, default="", editable=False, validators=[validate_digest]
    )

    class Meta:
        abstract = True
