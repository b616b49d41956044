"""Guided creation: a few short forms in turn. Earlier answers travel in the page, so nothing half-made is stored."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.forms import Form
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from campaign.errors import Refused
from campaign.models import Entry, Seat


@dataclass(frozen=True)
class Step:
    title: str
    form: Callable[[Any, dict[str, Any]], Form]
    """Called with the data to bind, if any, and the cleaned answers so far."""
    template: str = ""
    """Draws the form, if plain fields are not enough."""
    remembers: bool = True
    """False if its offered values follow from earlier answers, and so must be offered afresh."""


def run_wizard(
    request: HttpRequest,
    seat: Seat,
    steps: Sequence[Step],
    create: Callable[[dict[str, Any]], Entry],
    **context: Any,
) -> HttpResponse:
    """The pressed button says which step to `go` to. Going past the last one creates the character."""
    data = request.POST if request.method == "POST" else QueryDict()
    wanted = next((n for n in range(len(steps) + 1) if str(n) == data.get("go")), 0)
    answers: dict[str, Any] = {}
    for number, step in enumerate(steps):
        form = step.form(data, answers)
        if number == wanted:
            typed = {field.name: field.data for field in form if step.remembers and field.name in data}
            form = step.form(None, answers)
            form.initial = {**form.initial, **typed}
            break
        if not form.is_valid():
            break
        answers |= form.cleaned_data
    else:
        try:
            return redirect("sheet", seat.campaign.key, getattr(create(answers).figure, "key", ""))
        except Refused as refused:
            form.add_error(None, str(refused))
    own = {*form.fields, "go", "tap", "csrfmiddlewaretoken"}
    context |= {
        "form": form,
        "step": steps[number],
        "number": number,
        "steps": steps,
        "answers": answers,
        "carried": [(name, value) for name, values in data.lists() if name not in own for value in values],
    }
    return render(request, "characters/wizard.html", context, status=422 if form.errors else 200)
