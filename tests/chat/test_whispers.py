import pytest

from campaign.chat import services as messages
from campaign.exceptions import Refused
from campaign.feed.models import Entry


@pytest.mark.parametrize(
    ("character", "line"),
    [
        ("The Grey Wolf", "the duke is the traitor"),
        ("The Grey Wolf", "The duke is the traitor"),
        ("The Duke", "the duke is the traitor"),
        ("Captain Vex", "Captain Rhee is the traitor"),
        ("Dr. Oriel", "Dr. Rhee is the traitor"),
        ("Iron Jack", "iron gates hide the traitor"),
        ("Will", "will you follow the traitor"),
        ("Ana", "Ana the duke is the traitor"),
        ("GM", "gm the duke is the traitor"),
        ("Kaylia", "Kaylia the duke is the traitor"),
    ],
)
def test_a_recipient_is_never_guessed(table, character, line):
    table.hero(table.ben, name=character)
    refused = table.post(table.master, "type_line", text=f"/w {line}")
    assert refused.status_code == 422 and "Not sent" in refused.text
    assert not Entry.objects.filter(kind="message").exists()


@pytest.mark.parametrize(
    ("character", "address"),
    [
        ("The Grey Wolf", "The Grey Wolf"),
        ("The Grey Wolf", "the grey wolf:"),
        ("The Grey Wolf", '"the grey wolf"'),
        ("Iron Jack", "Iron"),
        ("Iron Jack", "iron jack"),
        ("Iron Jack", "@iron"),
        ("Will", "Will"),
        ("D’Arc", "d'arc,"),
        ("Ben", "ben"),
    ],
)
def test_a_clear_name_is_enough(table, character, address):
    table.hero(table.ben, name=character)
    whisper = messages.whisper(table.ana, f"{address} the vault is open")
    assert (whisper.recipient, whisper.text) == (table.ben, "the vault is open")


def test_a_player_who_shares_a_characters_name_can_be_reached(table):
    table.hero(table.ben, name="Ana")
    with pytest.raises(Refused, match="Ana or Ben's Ana"):
        messages.whisper(table.master, "Ana hello")
    assert messages.whisper(table.master, "@Ana hello").recipient == table.ana
