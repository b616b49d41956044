from starledger.recap import services
from tests.access.row import MASTER, OWNER, SEATED, Row
from tests.access.rows_characters import item, kaylia
from tests.support.raiders import RaiderTable


def evening(table):
    session = table.start()
    for face in (13, 20, 5, 14):
        entry = table.test(typed=[face])
    table.test("agility", hero=table.brakka, difficulty=12, typed=[14])
    services.set_star(table.ana, entry, True)
    services.summarise(table.master, session, "We got out, just.", "")
    return [session]


def rolled(table):
    evening(table)
    return []


ROWS = [
    Row("history", SEATED, rolled),
    Row("history_search", SEATED, rolled),
    Row("history_filters", SEATED, rolled, is_page=False),
    Row("history_totals", SEATED, rolled, is_page=False),
    Row("history_csv", SEATED, rolled, is_page=False),
    Row("statistics", SEATED, rolled),
    Row("sessions", SEATED, rolled),
    Row("session", SEATED, evening),
    Row("session_timeline", OWNER, lambda t: [t.start(), t.test(audience="private"), t.test()][:2], is_page=False),
    Row("session_markdown", SEATED, evening),
    Row("session_summary", MASTER, evening),
    Row("star", OWNER, lambda t: [t.test(audience="private")], {"star": "yes"}),
    Row("printed_sheet", OWNER, lambda t: item(t) and kaylia(t)),
    Row("printed_sheet", OWNER, lambda t: [t.tamsin], table=RaiderTable),
    Row("ledger_csv", OWNER, kaylia, is_page=False),
    Row("ledger_csv", SEATED, lambda t: [t.campaign.stash], is_page=False),
    Row("ledger_csv", MASTER, lambda t: [t.opponent()], is_page=False),
]
