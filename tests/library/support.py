import re

from characters.library import merging
from characters.library.kinds import OPPONENTS
from characters.library.models import LibraryGear
from characters.library.spreadsheets import opponents
from tests.support.forms import form_on

BESTIARY = """Monster,Hit Dice,HP,Armor,Attacks,Notes
Hull Leech,1,1d4,0,Rasp 1d4,Drawn to warm engines
Séance Drone,3,12,2,"Beam (1d6+1) vs WIL, Ram 1d4",
"""


def stock(table, text=BESTIARY):
    merging.merge(table.master, {"opponents": opponents.read(text, table.campaign.game).rows})
    return list(OPPONENTS.rows(table.campaign).order_by("name"))


def gear(table, name, **values):
    return LibraryGear.objects.create(campaign=table.campaign, name=name, **values)


def names(table, kind=OPPONENTS, **which):
    return sorted(kind.rows(table.campaign, **which).values_list("name", flat=True))


def save(table, address, preview, **changes):
    """Presses Save under a preview."""
    data = {name: value for name, value in form_on(preview.text).items() if name != "file"}
    seen = re.search(r'name="seen" value="(\w+)"', preview.text)[1]
    return table.client(table.master).post(address, data | changes | {"seen": seen})
