from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator

from campaign.forms import TextField
from campaign.models import Adventure
from campaign.notes.markdown import as_html
from campaign.notes.markdown.exceptions import TooIntricate
from campaign.notes.models import MAX_NOTE, Note, validate_labels
from campaign.notes.remarks import parse
from campaign.seats.models import Seat
from campaign.text import fold

TABLE_READS, TABLE_EDITS = "table", "table-edits"
TABLE_CHOICES = [(TABLE_READS, "The whole table, to read"), (TABLE_EDITS, "The whole table, to read and edit")]
DETAILS = "kind", "tags", "aliases", "adventure"
REMARKS_HELP = " Only the note's author and game masters see %% a remark like this %%."


class LabelsField(forms.CharField):
    """Names with commas between them."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        typed = (each.strip().removeprefix("#").strip() for each in super().clean(value).split(","))
        labels = list({fold(each): each for each in typed if each}.values())
        validate_labels(labels)
        return labels


class NoteForm(forms.Form):
    title = forms.CharField(max_length=100)
    text = TextField(
        required=False,
        help_text="[[Name]] links, and dice roll when tapped. Markdown works: **bold**, *italic*, # headings, - lists.",
        widget=forms.Textarea({"rows": 12}),
    )

    def __init__(self, data: Any, *, takes_remarks: bool = True, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        # Not `max_length`, with which a browser would silently cut a long pasted text short.
        # A player's edit and the remarks together can pass the limit, and such a note can still be edited.
        self.fields["text"].validators.append(MaxLengthValidator(max(MAX_NOTE, len(self.initial.get("text", "")))))
        if takes_remarks:
            self.fields["text"].help_text += REMARKS_HELP
        for field in "title", "text":
            self.fields[field].widget.attrs["dir"] = "auto"
        for name in self.fields.keys() - {"readers"}:
            self.fields[name].widget.attrs["data-draft"] = "sent" if self.is_bound else True

    def offer_details(self, seat: Seat, note: Note) -> None:
        """For those who keep the note."""
        self.fields["kind"] = forms.ChoiceField(choices=Note.Kind.choices, required=False)
        self.fields["tags"] = LabelsField(required=False, help_text="With commas between them.")
        self.fields["aliases"] = LabelsField(
            label="Other names", required=False, help_text="Links find it by these too. Its readers can see them."
        )
        self.adventures = {each.key: each for each in Adventure.objects.visible_to(seat).defer("summary").reverse()}
        current = note.adventure.key if note.adventure else ""
        if self.adventures and not note.figure_id and (not current or current in self.adventures):
            self.fields["adventure"] = forms.ChoiceField(
                label="Part of", choices=[("", "The whole campaign"), *self.adventures.items()], required=False
            )
        for name in "tags", "aliases":
            self.fields[name].widget.attrs["data-draft"] = "sent" if self.is_bound else True
        self.initial |= {"kind": note.kind, "tags": note.tags, "aliases": note.aliases, "adventure": current}
        self.order_fields(["title", "text", "kind", "adventure", "tags", "aliases"])

    def details(self) -> dict[str, Any]:
        """Only those that were sent: going back to an earlier text sends none."""
        sent = {name: self.cleaned_data[name] for name in DETAILS if name in self.fields and name in self.data}
        for name in "tags", "aliases":
            # An imported name may hold a comma.
            if name in sent and self.data[name] == ", ".join(self.initial[name]):
                del sent[name]
        if "adventure" in sent:
            sent["adventure"] = self.adventures.get(sent["adventure"])
        if "kind" in sent:
            sent["kind"] = sent["kind"] or Note.Kind.OTHER
        return sent

    def clean_text(self) -> str:
        text = self.cleaned_data["text"]
        parsed = parse(text)
        if max(len(parsed.public.strip()), len(text) - len(parsed.public)) > MAX_NOTE:
            raise forms.ValidationError(f"A note's text, or its remarks, can have at most {MAX_NOTE:,} characters.")
        try:
            as_html(text)
            if parsed.remarks:
                as_html(text, with_remarks=True)
        except TooIntricate as reason:
            advice = "Simplify that part, or put it between two lines of ``` to show it as typed."
            raise forms.ValidationError(f"Not saved: this would be too slow to show. {reason} {advice}") from None
        return text


class NewNoteForm(NoteForm):
    readers = forms.ChoiceField(
        label="Share it with",
        choices=[("", "Nobody yet"), *TABLE_CHOICES],
        required=False,
        initial="",
        widget=forms.RadioSelect,
    )


class EditNoteForm(NoteForm):
    version = forms.IntegerField(widget=forms.HiddenInput)


class HandOutForm(forms.Form):
    seat = forms.ChoiceField(
        label="To whom?", widget=forms.RadioSelect, error_messages={"required": "Choose who gets it."}
    )

    def __init__(self, data: Any, giver: Seat) -> None:
        super().__init__(data)
        players = giver.campaign.seats.current().filter(is_master=False).exclude(pk=giver.pk)
        self.players = {player.key: player for player in players}
        self.fields["seat"].choices = [*((player.key, player.name) for player in players), *TABLE_CHOICES]  # type: ignore[attr-defined]


class PassageForm(forms.Form):
    version = forms.IntegerField()


class RevealForm(PassageForm):
    number = forms.IntegerField()


class MoveSceneForm(forms.Form):
    by = forms.TypedChoiceField(choices=[(-1, "Earlier"), (1, "Later")], coerce=int)
