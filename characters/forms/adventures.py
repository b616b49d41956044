from typing import Any

from django import forms
from django.db.models import Q
from django.utils import timezone

from campaign.forms.base import DateField, RowField, RowsField, offer
from campaign.models import Adventure, Campaign, GameSession
from campaign.models.base import MAX_TEXT
from characters.models import Character, Part
from characters.rulebook import rulebook
from characters.services import sessions
from characters.services.adventures import Verdict, fallen

State = Adventure.State
RULINGS = [("", "Counts if they took part"), *Part.Ruling.choices]


def _cast(campaign: Campaign) -> Any:
    return rulebook(campaign).sheets(campaign).filter(spare=False)


class AdventureForm(forms.Form):
    title = forms.CharField(max_length=100)
    summary = forms.CharField(
        label="Summary (optional)",
        help_text="Players can read it once play has begun.",
        max_length=MAX_TEXT,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )


class PastSessionForm(forms.Form):
    date = DateField()
    present = RowsField(label="Who played", required=False)

    def __init__(self, data: Any, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        offer(self.fields["present"], _cast(campaign))
        self.initial.setdefault("date", timezone.localdate())
        self.initial.setdefault("present", list(sessions.party(campaign)))


class PastAdventureForm(PastSessionForm, AdventureForm):
    field_order = ["title", "date", "present"]


class SessionForm(PastSessionForm):
    adventure = RowField()

    def __init__(self, data: Any, session: GameSession) -> None:
        present = [each.character for each in session.attendance.select_related("character")]
        initial = {"date": session.date, "adventure": session.adventure, "present": present}
        super().__init__(data, session.campaign, initial=initial)
        self.fields["adventure"].label = session.campaign.game.adventure.capitalize()
        offer(self.fields["adventure"], session.campaign.adventures.all())


class AttachForm(forms.Form):
    first = RowField(label="The session begins with", required=False)

    def __init__(self, data: Any, session: GameSession) -> None:
        earlier = list(sessions.attachable(session).filter(quiet=False).select_related("author").reverse()[:200])
        offered = [entry for entry in earlier if entry.session_id] or earlier
        super().__init__(data, initial={"first": offered[-1] if offered else None})
        offer(self.fields["first"], earlier)
        self.fields["first"].choices = [  # type: ignore[attr-defined]
            ("", "The tap on Start"),
            *((e.key, f"{timezone.localtime(e.at):%a %H:%M} {e.author}: {e.text[:40]}") for e in earlier),
        ]


class PartForm(forms.Form):
    attended = RowsField(label="Played on", required=False)
    ruling = forms.ChoiceField(choices=RULINGS, required=False, widget=forms.RadioSelect)

    def __init__(self, data: Any, adventure: Adventure, character: Character) -> None:
        part = adventure.parts.filter(character=character).first()
        attended = list(adventure.sessions.filter(attendance__character=character))
        super().__init__(data, initial={"attended": attended, "ruling": part.ruling if part else ""})
        offer(self.fields["attended"], adventure.sessions.all())


class ClosingForm(forms.Form):
    title = forms.CharField(max_length=100)
    state = forms.ChoiceField(widget=forms.RadioSelect)
    # The session that the page was drawn for, so that an old tab cannot close a newer one.
    session = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, adventure: Adventure, session: GameSession | None) -> None:
        campaign = adventure.campaign
        state = State.RUNNING if session else State.COMPLETE
        super().__init__(data, initial={"title": adventure.title, "state": state, "session": session and session.key})
        self.ending = session
        self.fields["state"].label = f"Is the {campaign.game.adventure} complete?"
        choices = [(State.RUNNING, "Not yet")] * bool(session)
        choices += [(State.COMPLETE, "Complete"), (State.ABANDONED, "Abandoned")]
        self.fields["state"].choices = choices  # type: ignore[attr-defined]
        involved = Q(attendance__session__adventure=adventure) | Q(parts__adventure=adventure)
        self.cast = list(_cast(campaign).filter(involved | Q(status=Character.Status.ACTIVE)).distinct())
        before = adventure.sessions.exclude(pk=session.pk if session else 0)
        self.played_before = set(before.values_list("attendance__character", flat=True))
        rulings = dict(adventure.parts.values_list("character", "ruling"))
        rulings |= {each.pk: Part.Ruling.DIED for each in fallen(adventure)}
        tonight = self._played_tonight()
        for each in self.cast:
            self.fields[f"ruling_{each.key}"] = forms.ChoiceField(
                label=f"{each}'s fate",
                choices=[("", "Survived"), *Part.Ruling.choices],
                required=False,
                initial=rulings.get(each.pk, ""),
                show_hidden_initial=True,
            )
            if session:
                self.fields[f"played_{each.key}"] = forms.BooleanField(
                    label=each.name, required=False, initial=each.pk in tonight
                )

    def _played_tonight(self) -> set[Any]:
        """Those marked present, and anyone who rolled without having been."""
        if self.ending is None:
            return set()
        rolled = self.ending.entries.filter(kind="roll", quiet=False).values_list("figure", flat=True).distinct()
        return {*self.ending.attendance.values_list("character", flat=True), *rolled}

    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                "character": each,
                "played": self[f"played_{each.key}"] if self.ending else None,
                "played_before": each.pk in self.played_before,
                "ruling": self[f"ruling_{each.key}"],
            }
            for each in self.cast
        ]

    def verdict(self) -> Verdict:
        data = self.cleaned_data
        present = [each for each in self.cast if data[f"played_{each.key}"]] if self.ending else None
        # Only what was chosen here: someone may have died since this page was drawn.
        rulings = {each: data[name] for each in self.cast if (name := f"ruling_{each.key}") in self.changed_data}
        return Verdict(data["state"], data["title"], present, rulings)
