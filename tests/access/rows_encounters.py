from characters.encounters.models import Loot
from tests.access.row import MASTER, Row
from tests.encounters.support import encounter_of, in_library, parcel_of


def encounter(table):
    return [encounter_of(table, (in_library(table, "Dock Thug"), 3, False), (in_library(table, "Sniper"), 1, True))]


def member(table):
    return [encounter(table)[0].members.first()]


def parcel(table):
    return [parcel_of(table, Loot(name="Star chart"))]


def prepared_adventure(table):
    encounter(table)
    return [parcel(table)[0].adventure]


ROWS = [
    Row("adventure", MASTER, prepared_adventure),
    Row("new_encounter", MASTER, prepared_adventure),
    Row("edit_encounter", MASTER, encounter),
    Row("remove_encounter", MASTER, encounter, {}),
    Row("pick_member", MASTER, encounter),
    Row("type_member", MASTER, encounter),
    Row("edit_member", MASTER, member),
    Row("remove_member", MASTER, member, {}),
    Row("start_encounter", MASTER, encounter, {}),
    Row("forecast", MASTER, encounter, is_page=False),
    Row("order_method", MASTER),
    Row("new_parcel", MASTER, prepared_adventure),
    Row("edit_parcel", MASTER, parcel),
    Row("remove_parcel", MASTER, parcel, {}),
    Row("pick_loot", MASTER, parcel),
    Row("type_loot", MASTER, parcel),
    Row("add_money", MASTER, parcel),
    Row("remove_loot", MASTER, lambda table: [parcel(table)[0].loot.get()], {}),
    Row("give_parcel", MASTER, parcel),
]
