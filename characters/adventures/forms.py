from typing import Any, cast

from django import forms
from django.db.models import Count, F, Q
from django.http import QueryDict
from django.utils import timezone

from campaign.forms import DateField, RowField, RowsField, TextField, changes_in, edit_only_changes, offer
from campaign.models import Adventure, Campaign, GameSession
from campaign.models.base import MAX_TEXT
from characters.adventures.models import Part
from characters.adventures.services import sessions
from characters.adventures.services.adventures import Verdict, fallen
from characters.rulebook import rulebook
from characters.sheets.models import Character

State = Adventure.State
RULINGS = [("", "Counts if they took part"), *Part.Ruling.choices]


def _cast(campaign: Campaign) -> Any:
    return rulebook(campaign).sheets(campaign).filter(spare=False)


def _ticks_changed(form: forms.Form, name: str, rows: Any) -> dict[Any, bool]:
    """The rows that were ticked or unticked on this page. A request that does not say what it was shown means all."""
    field, ticked = form[name], form.cleaned_data[name]
    is_known = any(key.startswith("initial-") for key in form.data)
    shown = set(cast(QueryDict, form.data).getlist(field.html_initial_name))
    return {row: row in ticked for row in rows if not is_known or (row in ticked) != (row.key in shown)}


class AdventureForm(forms.Form):
    title = forms.CharField(max_length=100)
    summary = TextField(
        label="Summary (optional)",
        help_text="Players can read it once play has begun.",
        max_length=MAX_TEXT,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )


class SessionFieldsForm(forms.Form):
    date = DateField()
    present = RowsField(label="Who played", required=False)

    def __init__(self, data: Any, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.cast = list(_cast(campaign))
        offer(self.fields["present"], self.cast)
        self.fields["date"].widget.attrs["max"] = timezone.localdate().isoformat()


class PastSessionForm(SessionFieldsForm):
    def __init__(self, data: Any, campaign: Campaign) -> None:
        # Whoever came with a Level or a count has those earlier adventures in it already.
        credits = Count("changes", filter=Q(changes__adventure__isnull=False, changes__undone=False))
        party = sessions.party(campaign).annotate(credited=credits)
        brought_in = list(party.filter(adventures__gt=F("credited")))
        ticked = [each for each in party if each not in brought_in]
        super().__init__(data, campaign, initial={"date": timezone.localdate(), "present": ticked})
        if brought_in:
            names = ", ".join(map(str, brought_in))
            self.fields[
                "present"
            ].help_text = f"Not ticked, as earlier {campaign.game.adventure}s are on the sheet already: {names}."


class PastAdventureForm(PastSessionForm, AdventureForm):
    field_order = ["title", "date", "present"]


class SessionForm(SessionFieldsForm):
    adventure = RowField()

    def __init__(self, data: Any, session: GameSession) -> None:
        present = [each.key for each in sessions.attending(session)]
        initial = {"date": session.date, "adventure": session.adventure.key, "present": present}
        super().__init__(data, session.campaign, initial=initial)
        self.fields["adventure"].label = session.campaign.game.adventure.capitalize()
        offer(self.fields["adventure"], session.campaign.adventures.all())
        edit_only_changes(self)

    def changes(self) -> dict[str, Any]:
        ticks = _ticks_changed(self, "present", self.cast)
        return changes_in(self) | {"present": ticks}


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
        self.sessions = list(adventure.sessions.all())
        offer(self.fields["attended"], self.sessions)
        edit_only_changes(self)

    def changes(self) -> dict[str, Any]:
        return changes_in(self) | {"attended": _ticks_changed(self, "attended", self.sessions)}


class ClosingForm(forms.Form):
    title = forms.CharField(max_length=100, show_hidden_initial=True)
    state = forms.ChoiceField(widget=forms.RadioSelect)
    # The session that the page was rendered for, so that an old tab cannot close a newer one.
    session = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, adventure: Adventure, session: GameSession | None) -> None:
        campaign = adventure.campaign
        state = State.RUNNING if session else State.COMPLETE
        super().__init__(data, initial={"title": adventure.title, "state": state, "session": session and session.key})
        self.ending = session
        self.fields["state"].label = f"Is the {campaign.game.adventure} complete?"
        choices = [(State.RUNNING, "Not yet")] if session else []
        choices += [(State.COMPLETE, "Complete"), (State.ABANDONED, "Abandoned")]
        self.fields["state"].choices = choices  # type: ignore[attr-defined]
        involved = Q(attendance__session__in=adventure.sessions.all()) | Q(parts__adventure=adventure)
        self.cast = list(_cast(campaign).filter(involved | Q(status=Character.Status.ACTIVE)).distinct())
        before = adventure.sessions.exclude(pk=session.pk if session else 0)
        self.played_before = set(before.values_list("attendance__character", flat=True))
        rulings = dict(adventure.parts.values_list("character", "ruling"))
        rulings |= {each.pk: Part.Ruling.DIED for each in fallen(adventure)}
        tonight = {each.pk for each in sessions.attending(session)} if session else set()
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
                    label=each.name, required=False, initial=each.pk in tonight, show_hidden_initial=True
                )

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
        data, present, absent = self.cleaned_data, [], []
        for each in self.cast if self.ending else []:
            name = f"played_{each.key}"
            was_shown_unticked = self[name].html_initial_name in self.data and name not in self.changed_data
            is_new = self["title"].html_initial_name in self.data and self[name].html_initial_name not in self.data
            if data[name]:
                present.append(each)
            elif not (was_shown_unticked or is_new):
                absent.append(each)
        # Only what was chosen here: someone may have died or arrived since this page was rendered.
        rulings = {each: data[name] for each in self.cast if (name := f"ruling_{each.key}") in self.changed_data}
        title = data["title"] if "title" in self.changed_data else ""
        return Verdict(data["state"], title, present, absent, rulings)
