"""The demo's notes lead somewhere, and keep their secrets."""

import pytest

from campaign.notes.models import Note
from campaign.pictures.models import Showing
from tests.support.cast import client_for
from tests.transfer.support import demo_of


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("game", "smuggler", "secret"),
    [("solar_blades", "Sable Quill", "a second copy"), ("lightraiders", "Wren Tallow", "sold the oil")],
)
def test_the_smuggler_has_a_face_links_and_a_secret(db, game, smuggler, secret):
    campaign = demo_of(game)
    note = campaign.notes.get(title=smuggler)
    player = campaign.figures.exclude(player=None).first().player
    as_player, as_master = (client_for(seat).get(note.get_absolute_url()).text for seat in (player, note.author))
    assert secret in as_master
    assert secret not in as_player
    assert note.attachments.get().picture in as_player
    assert any(place.get_absolute_url() in as_player for place in campaign.notes.filter(kind=Note.Kind.PLACE))
    assert Showing.objects.get(campaign=campaign, is_up=False).session.ended_at
