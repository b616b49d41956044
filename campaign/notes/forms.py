from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator

from campaign.forms import TextField
from campaign.notes.markdown import as_html
from campaign.notes.markdown.exceptions import TooIntricate
from campaign.notes.models import MAX_NOTE
from campaign.notes.remarks import parse
from campaign.seats.models import Seat

TABLE_READS, TABLE_EDITS = "table", "table-edits"
TABLE_CHOICES = [(TABLE_READS, "The whole table, to read"), (TABLE_EDITS, "The whole table, to read and edit")]
REMARKS_HELP = " Only the note's author and game masters see %% a remark like this %%."


class NoteForm(forms.Form):
    title = forms.CharField(max_length=100)
    text = TextField(
        required=False,
        help_text="Markdown works: **bold**, *italic*, ==marked==, # headings, - lists, - [ ] tasks, links and tables.",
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
