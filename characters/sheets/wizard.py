"""Guided creation: a few short forms in turn.

The answers wait in the session and every step has an address of its own, so Back and reload only ever fetch a page.
"""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.datastructures import MultiValueDict
from django.utils.http import urlencode

from campaign.exceptions import Refused
from campaign.feed.models import Entry
from campaign.models import Figure
from campaign.models.base import new_key
from campaign.seats.models import Seat

Values = dict[str, list[str]]
NOT_ANSWERS = {"go", "tap", "csrfmiddlewaretoken"}


@dataclass(frozen=True)
class Step:
    title: str
    form: Callable[[Any, dict[str, Any]], Form]
    """Called with the data to bind, if any, and the cleaned answers so far."""
    template: str = ""
    """Renders the form, if plain fields are not enough."""

    def offered(self, answers: dict[str, Any]) -> Values:
        fields = self.form(None, answers)
        return {each.name: [str(each.initial)] for each in fields if each.initial not in each.field.empty_values}

    def bound(self, typed: Values, answers: dict[str, Any]) -> Form:
        return self.form(MultiValueDict(self.offered(answers) | typed), answers)


@dataclass
class Draft:
    """The character that one seat is making on one device."""

    key: str = ""
    """Empty until there is something to keep."""
    typed: dict[str, Values] = field(default_factory=dict)
    """By step. An offered value that was left alone is not among them, and so keeps following the earlier answers."""

    @classmethod
    def load(cls, request: HttpRequest, seat: Seat) -> "Draft":
        stored = request.session.get(f"wizard-{seat.key}")
        if stored and not _made_by(seat, stored["key"]):
            return cls(**stored)
        return cls()

    def save(self, request: HttpRequest, seat: Seat) -> None:
        self.key = self.key or new_key()
        request.session[f"wizard-{seat.key}"] = asdict(self)

    def address(self, step: int, **more: str) -> str:
        return "?" + urlencode({"draft": self.key, "step": str(step), **more})

    def walk(self, steps: Sequence[Step], wanted: int) -> tuple[int, dict[str, Any]]:
        """The wanted step, or else the first before it that is not in order, and the answers that lead there."""
        answers: dict[str, Any] = {}
        for number, step in enumerate(steps[:wanted]):
            form = step.bound(self.typed.get(str(number), {}), answers)
            if not form.is_valid():
                return number, answers
            answers |= form.cleaned_data
        return wanted, answers


def _idempotency_key(seat: Seat, draft_key: str) -> str:
    """One for the whole draft: whichever page or tab finishes it, it makes one character."""
    return hashlib.sha256(repr((seat.key, draft_key)).encode()).hexdigest()[:32]


def _made_by(seat: Seat, draft_key: str) -> Figure | None:
    entry = Entry.objects.made_by_request(_idempotency_key(seat, draft_key)).select_related("figure").first()
    return entry.figure if entry else None


def _number(text: str | None, highest: int) -> int:
    return next((number for number in range(highest + 1) if str(number) == text), 0)


def offer_new_scores(request: HttpRequest, seat: Seat) -> None:
    """A new roll replaces whatever was typed in the first step. The other steps keep their answers."""
    draft = Draft.load(request, seat)
    if draft.typed.pop("0", None) is not None:
        draft.save(request, seat)


def run_wizard(
    request: HttpRequest,
    seat: Seat,
    steps: Sequence[Step],
    create: Callable[[dict[str, Any]], Entry],
    **context: Any,
) -> HttpResponse:
    """The address names the `step`, and the pressed button the one to `go` to. Past the last, the character is made."""
    if made := _made_by(seat, request.GET.get("draft", "")):
        if request.method == "POST":
            return redirect("sheet", seat.campaign.key, made.key)
        return render(request, "sheets/made.html", {"made": made})
    draft, wanted = Draft.load(request, seat), _number(request.GET.get("step"), len(steps) - 1)
    number, answers = draft.walk(steps, wanted)
    refusal = ""
    if request.method == "POST":
        offered = steps[number].offered(answers) if number == wanted else {}
        sent = ((name, values) for name, values in request.POST.lists() if name not in NOT_ANSWERS)
        draft.typed[str(wanted)] = {name: values for name, values in sent if values != offered.get(name)}
        draft.save(request, seat)
        go = _number(request.POST.get("go"), len(steps))
        reached, all_answers = draft.walk(steps, go)
        if reached < go:
            return redirect(request.path + draft.address(reached, check="1"))
        if reached < len(steps):
            return redirect(request.path + draft.address(reached))
        seat.idempotency_key = _idempotency_key(seat, draft.key)
        try:
            return redirect("sheet", seat.campaign.key, getattr(create(all_answers).figure, "key", ""))
        except Refused as refused:
            refusal = str(refused)

    form = steps[number].bound(draft.typed.get(str(number), {}), answers)
    if refusal:
        form.add_error(None, refusal)
    elif "check" not in request.GET or str(number) not in draft.typed:
        # Half an answer that was left with Back is not a mistake.
        form.errors.clear()
    context |= {"form": form, "step": steps[number], "number": number, "steps": steps, "answers": answers}
    context["address"] = draft.address(number)
    return render(request, "sheets/wizard.html", context, status=422 if refusal else 200)
