from django.template import Context
from django.template.loader import render_to_string

from campaign.slots import fills_slot
from characters.library.models import LibraryGear, LibraryOpponent
from characters.library.table_results.services import GEAR, OPPONENT
from rolls.tables.lookup import NAMEABLE
from rolls.tables.uses import unused

NAMEABLE.add(OPPONENT, LibraryOpponent)
NAMEABLE.add(GEAR, LibraryGear)


@fills_slot("table_result")
def buttons(context: Context) -> str:
    roll = context["roll"]
    waiting = {"opponents": unused(roll, OPPONENT), "gear": unused(roll, GEAR)}
    return render_to_string("library/table_result.html", {"campaign": context["campaign"], "roll": roll, **waiting})
