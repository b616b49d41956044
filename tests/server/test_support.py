"""What other tests rely on: factories, seeded dice and ports that stay free."""

import socket
import sys

import pytest

from characters.ledger.audit import audit
from rolls.models import Roll
from tests.server.support import roll
from tests.support.factories import AdventureFactory, HeroFactory, NoteFactory, RaiderFactory
from tests.support.remote import Remote
from tests.support.server import free_port


@pytest.mark.parametrize(("make", "game"), [(HeroFactory, "solar_blades"), (RaiderFactory, "lightraiders")])
def test_a_character_from_a_factory_has_a_campaign_and_a_ledger(db, make, game):
    character = make(name="Vex")
    assert (character.name, character.campaign.game_slug) == ("Vex", game)
    assert character.changes.exists()
    assert audit(character.campaign) == []


def test_notes_and_adventures_from_factories_start_as_secrets(db):
    assert (NoteFactory().is_shared, NoteFactory(shared=True).is_shared) == (False, True)
    assert AdventureFactory().state == "planned"


def test_the_servers_dice_follow_its_seed(table, server):
    ana, thrown = Remote(server, table.ana), []
    for restart in False, True:
        if restart:
            server.stop()
            server.start()
        keys = [roll(ana, table) for _ in range(5)]
        thrown.append([Roll.objects.get(entry__key=key).dice for key in keys])
    assert thrown[0] == thrown[1]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a server listen on a port that is held")
def test_a_free_port_is_held_before_and_after_a_server_uses_it():
    address = "127.0.0.1", free_port()
    for _ in range(2):
        with socket.socket() as other, pytest.raises(OSError, match="in use"):
            other.bind(address)
        socket.create_server(address).close()
