from campaign.library_kinds import LibraryKind
from characters.library import fitting, summaries
from characters.library.models import LibraryGear, LibraryOpponent
from rolls.tables.models import RandomTable
from rolls.tables.results import links_in
from rolls.tables.services import MAX_IN_LIBRARY

OPPONENTS = LibraryKind(
    slug="opponents",
    noun="opponent",
    title="Opponents",
    model=LibraryOpponent,
    columns=("rank", "vitality", "armour", "attacks", "notes", "traits"),
    later_columns=("traits",),
    limit=5_000,
    summary=summaries.opponent_summary,
    new_url="new_library_opponent",
    item_url="library_opponent",
    position=100,
    opens_in_dialog=True,
    searched=("notes",),
    fit=fitting.fit_opponent,
    other_game_warning=fitting.opponents_warning,
    marks={"role": ""},
)
TABLES = LibraryKind(
    slug="tables",
    noun="table",
    title="Tables",
    model=RandomTable,
    columns=("dice", "rows"),
    limit=MAX_IN_LIBRARY,
    summary=summaries.table_summary,
    new_url="new_random_table",
    item_url="random_table",
    position=200,
    refers_to=lambda values: [name for *_, text in values["rows"] for name in links_in(text)],
)
GEAR = LibraryKind(
    slug="gear",
    noun="gear",
    title="Gear",
    model=LibraryGear,
    # Not `is_open`: gear that arrives from elsewhere is closed until the game master opens it.
    columns=("note", *fitting.GEAR_STATS),
    limit=5_000,
    summary=summaries.gear_summary,
    new_url="new_library_gear",
    item_url="library_gear",
    position=300,
    opens_in_dialog=True,
    searched=("note",),
    fit=fitting.fit_gear,
    other_game_warning=fitting.gear_warning,
)
