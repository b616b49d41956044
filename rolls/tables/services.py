import hashlib
import re
from collections.abc import Sequence
from typing import Any

from django.core.exceptions import ValidationError

from campaign.acts import Act, master_service
from campaign.exceptions import Refused
from campaign.feed.models import Audience, Entry
from campaign.models import Campaign
from campaign.models.base import MAX_PHRASE
from campaign.text import listed
from rolls.dice.typography import plain
from rolls.dice_source import Throw
from rolls.kinds import RollKind
from rolls.models import Roll
from rolls.services.rolling import DiceFacts, record_roll, throw_notation
from rolls.tables.lookup import CampaignLibrary, named, search, tables_of
from rolls.tables.models import RandomTable, TableRoll
from rolls.tables.results import Result, work_out

MAX_MODIFIER = 999
MAX_IN_LIBRARY = 1_000


def version_of(table: RandomTable) -> str:
    return hashlib.sha256(repr((table.name, table.dice, table.rows)).encode()).hexdigest()[:16]


def require_free_name(campaign: Campaign, table: RandomTable, name: str) -> None:
    if other := named(tables_of(campaign).exclude(pk=table.pk), name):
        raise Refused(f"There is a table named “{other}” already. Choose another name.")


@master_service
def save_table(act: Act, table: RandomTable, name: str, dice: str, rows: list[list[Any]], version: str = "") -> Entry:
    """Give it `RandomTable()` for a new one. With a `version`, it refuses if the table has changed since."""
    if table.pk:
        present = _fresh(act, table)
        if version not in ("", version_of(present)):
            raise Refused("This table was changed while you were editing it. Copy your text, and open it again.")
    elif tables_of(act.campaign).count() >= MAX_IN_LIBRARY:
        raise Refused(f"A library holds up to {MAX_IN_LIBRARY:,} tables. Remove some first.")
    require_free_name(act.campaign, table, name)
    table.campaign, table.name, table.dice, table.rows = act.campaign, name, dice, rows
    try:
        table.full_clean(exclude=["campaign", "key"], validate_unique=False)
    except ValidationError as error:
        raise Refused(error.messages[0]) from None
    table.save()
    return act.refresh_pages(audience=Audience.MASTERS)


def _fresh(act: Act, table: RandomTable) -> RandomTable:
    if present := tables_of(act.campaign).filter(pk=table.pk).first():
        return present
    raise Refused("That table has been removed from the library.")


def look_up(act: Act, table: RandomTable, total: int) -> tuple[Result, list[list[Any]]]:
    """The result for a total, and the dice that it took. Nobody could know to throw those, so the server does."""
    throw = Throw()
    return work_out(table.read_rows(), total, CampaignLibrary(act.campaign), throw.draw), throw.thrown


@master_service
def roll_table(
    act: Act, table: RandomTable, modifier: int = 0, faces: Sequence[int] = (), *, openly: bool = False
) -> Entry:
    table = _fresh(act, table)
    if abs(modifier) > MAX_MODIFIER:
        raise Refused(f"A modifier can be up to {MAX_MODIFIER}, either way.")
    throw = Throw(Audience.EVERYONE if openly else Audience.MASTERS, faces)
    roll = Roll(kind=OnTable.name, tested=table.name)
    throw_notation(roll, f"{table.dice}{modifier:+}" if modifier else table.dice, throw)
    throw.finish(act.campaign)  # Refuses a spare face before the result's dice can hide it.
    result, further_dice = look_up(act, table, roll.total or 0)
    throw.thrown += further_dice
    roll.detail |= {"modifier": modifier, "result": result}
    # For the history and its download, which know no tables.
    roll.label = result["text"] if len(result["text"]) <= MAX_PHRASE else result["text"][:MAX_PHRASE] + "…"
    entry = record_roll(act, roll, throw, None)
    TableRoll.objects.create(roll=roll, table=table)
    return entry


@master_service
def roll_by_name(act: Act, text: str) -> Entry:
    """For "/table NAME +2". Part of a name will do, if only one table has it."""
    tables = tables_of(act.campaign)
    # A name can end like a modifier, as "Sector-7" does.
    if table := named(tables, text):
        return roll_table(act, table)
    ending = re.search(r"([-+]) ?(\d{1,9})$", plain(text))
    name, modifier = (text[: ending.start()].strip(), int(ending[1] + ending[2])) if ending else (text, 0)
    found = [table] if (table := named(tables, name)) else search(act.campaign, name)
    if not name or not found:
        raise Refused(f"No table is named “{(name or text)[:60]}”.")
    if len(found) > 1:
        some = [*found[:5], f"{len(found) - 5} more"] if len(found) > 5 else found
        raise Refused(f"Type more of the name. It fits {listed(some)}.")
    return roll_table(act, found[0], modifier)


class TableFacts(DiceFacts):
    modifier: int
    result: Result


class OnTable(RollKind):
    name = "table"
    title = "Random table"
    template = "tables/card.html"
    actions_template = "tables/card_actions.html"
    facts = TableFacts
    repeatable = True

    def repeat(self, act: Act, roll: Roll, throw: Throw) -> Entry:
        made_on = TableRoll.objects.select_related("table").filter(roll=roll).first()
        if made_on is None:
            raise Refused("That table has been removed from the library.")
        return roll_table(act, made_on.table, roll.detail["modifier"], openly=throw.audience == Audience.EVERYONE)
