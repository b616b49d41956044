from typing import Any

from django import forms

from campaign.forms.base import RowField, offer
from campaign.models import Seat
from campaign.notes.models import MAX_NOTE


class NoteForm(forms.Form):
    title = forms.CharField(max_length=100)
    text = forms.CharField(
        max_length=MAX_NOTE,
        required=False,
        help_text="Markdown works: **bold**, *italic*, # headings, - lists, links and tables.",
        widget=forms.Textarea({"rows": 12}),
    )

    def __init__(self, data: Any, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        # With it, a browser would silently cut a long pasted text short.
        del self.fields["text"].widget.attrs["maxlength"]
        for name in self.fields.keys() - {"shared"}:
            self.fields[name].widget.attrs["data-draft"] = "sent" if self.is_bound else True


class NewNoteForm(NoteForm):
    shared = forms.BooleanField(label="Share it with the table, who can then edit it too", required=False)


class EditNoteForm(NoteForm):
    version = forms.IntegerField(widget=forms.HiddenInput)


class HandOutForm(forms.Form):
    seat = RowField(label="To whom?", required=False, initial="", widget=forms.RadioSelect)

    def __init__(self, data: Any, giver: Seat) -> None:
        super().__init__(data)
        players = giver.campaign.seats.current().filter(is_master=False).exclude(pk=giver.pk)
        offer(self.fields["seat"], players, "The whole table, who can then edit it too")
