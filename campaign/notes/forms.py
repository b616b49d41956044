from typing import Any

from django import forms

from campaign.forms import TextField
from campaign.notes.markdown import TooIntricate, as_html
from campaign.notes.models import MAX_NOTE
from campaign.seats.models import Seat

TABLE_READS, TABLE_EDITS = "table", "table-edits"
TABLE_CHOICES = [(TABLE_READS, "The whole table, to read"), (TABLE_EDITS, "The whole table, to read and edit")]


class NoteForm(forms.Form):
    title = forms.CharField(max_length=100)
    text = TextField(
        max_length=MAX_NOTE,
        required=False,
        help_text="Markdown works: **bold**, *italic*, # headings, - lists, links and tables.",
        widget=forms.Textarea({"rows": 12}),
    )

    def __init__(self, data: Any, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        # With it, a browser would silently cut a long pasted text short.
        del self.fields["text"].widget.attrs["maxlength"]
        for name in self.fields.keys() - {"readers"}:
            self.fields[name].widget.attrs["data-draft"] = "sent" if self.is_bound else True

    def clean_text(self) -> str:
        text = self.cleaned_data["text"]
        try:
            as_html(text)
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
