from characters.library.models import LibraryGear, LibraryOpponent
from rolls.tables import services
from rolls.tables.models import RandomTable
from rolls.tables.parsing import parse


def make(table, name="Omens", text="Red sky\nTwin moons\nBlack rain\nSilence", dice=""):
    made, parsed = RandomTable(), parse(text, dice)
    services.save_table(table.master, made, name, parsed.dice, [row.stored for row in parsed.rows])
    return made


def ambush(table):
    """A roll that names two opponents and three items."""
    LibraryOpponent.objects.create(campaign=table.campaign, name="Void Cultist", rank=1, vitality="4")
    LibraryGear.objects.create(campaign=table.campaign, name="Star Chart")
    return services.roll_table(table.master, make(table, "Docks", "Two void cultists with 3 [[star chart]]"))
