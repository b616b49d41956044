from characters.combat.models import Opponent
from characters.encounters.models import Encounter, Parcel
from characters.encounters.services import preparing
from characters.library.models import LibraryOpponent
from tests.support.factories import AdventureFactory


def in_library(table, name, *, vitality="6", rank=1, armour=0, damage="1d4"):
    attacks = [{"name": "Bite", "damage": damage, "against": ""}]
    values = {"name": name, "vitality": vitality, "rank": rank, "armour": armour, "attacks": attacks}
    return LibraryOpponent.objects.create(campaign=table.campaign, **values)


def on_the_table(table):
    out = Opponent.objects.filter(campaign=table.campaign, put_away=False).order_by("pk")
    return list(out.values_list("name", "hidden", "vitality"))


def _adventure(table):
    return table.campaign.adventures.first() or AdventureFactory(campaign=table.campaign)


def encounter_of(table, *members, name="Dock ambush", adventure=None):
    """Each member is an opponent, a count and whether they are hidden."""
    encounter = Encounter(adventure=adventure or _adventure(table), name=name)
    preparing.create(table.master, encounter)
    for member in members:
        preparing.add_member(table.master, encounter, *member)
    return encounter


def parcel_of(table, *loot, name="Strongbox", adventure=None):
    parcel = Parcel(adventure=adventure or _adventure(table), name=name)
    preparing.create(table.master, parcel)
    for each in loot:
        each.parcel = parcel
        preparing.add_loot(table.master, each)
    return parcel
