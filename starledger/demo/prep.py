"""What each demo has prepared for its running adventure, from its library."""

from campaign.models import Adventure
from campaign.seats.models import Seat
from characters.encounters.models import Encounter, Loot, Parcel
from characters.encounters.services import preparing
from characters.library.models import LibraryGear, LibraryOpponent


def _encounter(master: Seat, adventure: Adventure, name: str, counts: dict[str, int], hidden: str = "") -> None:
    encounter = Encounter(adventure=adventure, name=name)
    preparing.create(master, encounter)
    for kind, count in counts.items():
        opponent = LibraryOpponent.objects.get(campaign=master.campaign, name=kind)
        preparing.add_member(master, encounter, opponent, count, hidden=kind == hidden)


def _parcel(master: Seat, adventure: Adventure, name: str, gear: str, *more: Loot) -> None:
    parcel = Parcel(adventure=adventure, name=name)
    preparing.create(master, parcel)
    for loot in (Loot(gear=LibraryGear.objects.get(campaign=master.campaign, name=gear)), *more):
        loot.parcel = parcel
        preparing.add_loot(master, loot)


def fill_solar_blades(master: Seat, adventure: Adventure) -> None:
    _encounter(master, adventure, "Dock ambush", {"Dock Thug": 5, "Cartel Gunner": 2, "Cartel Enforcer": 1})
    _encounter(master, adventure, "The pump room", {"Hull Leech": 4, "Static Prophet": 1}, hidden="Static Prophet")
    ledger = Loot(name="Cartel ledger", note="Half of it is in cipher")
    money = Loot(is_money=True, name="Credit Points", quantity=150)
    _parcel(master, adventure, "The enforcer's strongbox", "Comet-glass sabre", ledger, money)


def fill_lightraiders(master: Seat, adventure: Adventure) -> None:
    _encounter(master, adventure, "Ambush at the pass", {"Bog Goblin": 5, "Toll Orc": 1, "Ash Wolf": 2}, "Ash Wolf")
    _encounter(master, adventure, "The tower stair", {"Scree Troll": 1})
    oil = Loot(name="Beacon oil", note="Enough for one night", quantity=2)
    _parcel(master, adventure, "The watchman's chest", "Shepherd's horn", oil)
