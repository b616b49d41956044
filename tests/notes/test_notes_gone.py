from campaign.notes import services
from campaign.notes.models import Note
from tests.campaigns.test_real_causes import NOWHERE, told


def test_a_note_says_why_it_is_gone_and_a_secret_one_reads_like_none(table):
    ana, ben, note = table.client(table.ana), table.client(table.ben), Note()
    services.create(table.master, note, "The traitor", "The duke.")
    url, none = table.url("note", note), told(ben, table.url("note", NOWHERE))
    services.hand_out(table.master, note, table.ana)
    services.set_removed(table.master, note, True)
    assert told(ana, url).startswith("This note has been removed.") and told(ben, url) == none
    services.set_removed(table.master, note, False)
    services.withdraw(table.master, note)
    assert told(ana, url) == none and "made private again" in none
