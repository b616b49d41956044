"""A form that shows what it would do before it does it."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.shortcuts import form_view

Form = TypeVar("Form", bound=BaseForm)


@dataclass
class Preview:
    shown: dict[str, Any]
    """For the page. Plain values only: saving goes ahead only if they come out the same again."""
    save: Callable[[], object] | None
    """None if there is nothing to save."""


def preview_view(
    request: HttpRequest, form: Form, foresee: Callable[[Form], Preview], *, template: str, then: str, **context: Any
) -> HttpResponse:
    """The template extends `previewed.html`."""

    def save_if_seen(form: Form) -> HttpResponse | None:
        preview = foresee(form)
        digest = hashlib.sha256(repr(preview.shown).encode()).hexdigest()
        if preview.save and request.POST.get("seen") == digest:
            preview.save()
            return None
        # `save` stays out of the context: a template calls whatever callable it looks at.
        page = {"form": form, "preview": preview.shown, "digest": preview.save and digest}
        page["is_stale"] = "seen" in request.POST
        return render(request, template, context | page)

    return form_view(request, form, save_if_seen, template=template, then=then, **context)
