from characters.games.lightraiders.models import WordRune
from characters.games.lightraiders.services import grid
from characters.gear import services as holdings
from characters.training.models import Award
from characters.training.services import weapons, xp
from tests.access.row import MASTER, OWNER, SEATED, Row
from tests.support.raiders import PilotTable, RaiderTable


def row(name, allowed, *args, **options):
    return Row(name, allowed, *args, table=RaiderTable, **options)


def tamsin(table):
    return [table.tamsin]


def swimming(table):
    table.award(3)
    xp.claim(table.ana, table.tamsin, "WM", 2, "practice")
    return [table.tamsin, "WM"]


def corrected_cell(table):
    table.configure(house_grid=False)
    grid.fill(table.master, {(1, 1): 50}, "under")
    table.check()
    return [grid.fill(table.master, {(1, 1): 60})]


def at_play(table):
    swimming(table)
    rune(table)
    table.start()
    table.opponent()
    table.check()
    table.attack("SWORD")
    waiting_check(table)
    return []


def claimed(table):
    swimming(table)
    return {"claims": Award.objects.get(status="claimed").key, "approve": "yes"}


def rune(table):
    holdings.add(table.ana, table.tamsin, WordRune, {"name": "Lamp", "reference": "Psalm 119:105"})
    return [WordRune.objects.get()]


def waiting_check(table):
    table.configure(house_grid=False)
    return [table.check()]


def some_cells(table):
    grid.fill(table.master, {(1, 1): 50, (2, 3): 45}, "under")
    return []


def armed(table):
    weapons.pack(table.ana, table.kaylia, ["LANCE"])
    return [table.kaylia]


ROWS = [
    row("table", SEATED, at_play),
    row("rules", SEATED),
    row("settings", MASTER),
    row("sheet", OWNER, lambda t: at_play(t) or tamsin(t)),
    row("gear", OWNER, tamsin),
    row("progress", OWNER, lambda t: at_play(t) or tamsin(t)),
    row("edit_sheet", OWNER, tamsin),
    row("rating", OWNER, swimming),
    row("claim_xp", OWNER, swimming),
    row("type_potential", MASTER, swimming),
    row("choose_originals", OWNER, tamsin),
    row("pack_weapons", OWNER, tamsin),
    row("find_weapon", OWNER, tamsin),
    row("ability_list", SEATED),
    row("download_abilities", SEATED, is_page=False),
    row("new_ability", MASTER),
    row("upload_abilities", MASTER),
    row("edit_ability", MASTER, lambda t: ["WM"]),
    row("remove_ability", MASTER, lambda t: ["WM"]),
    row("award_xp", MASTER),
    row("answer_xp_claims", MASTER, post=claimed),
    row("set_counting", MASTER, lambda t: [t.award(3)], {"counts": "no"}),
    row("lightraiders:create", SEATED),
    row("lightraiders:roll_scores", SEATED, post={}),
    row("lightraiders:ask", MASTER, post={"code": "WM", "difficulty": 2}),
    row("lightraiders:award_units", MASTER),
    row("lightraiders:grid", SEATED, some_cells),
    row("lightraiders:download_grid", SEATED, some_cells, is_page=False),
    row("lightraiders:set_cell", MASTER),
    row("lightraiders:upload_grid", MASTER),
    row("lightraiders:check", OWNER, tamsin, {"code": "WM", "difficulty": 2}),
    row("lightraiders:attack", OWNER, tamsin, {"code": "SLING", "battle_ability": 2}),
    row("lightraiders:defend", OWNER, tamsin, {"battle_ability": 2}),
    row("lightraiders:score", OWNER, lambda t: [t.tamsin, "GO"]),
    row("lightraiders:raise_score", MASTER, lambda t: [t.tamsin, "GO"]),
    row("lightraiders:recite", OWNER, rune, {}),
    row("lightraiders:rule", MASTER, waiting_check, {"passed": "yes"}),
    row("lightraiders:enter_number", MASTER, waiting_check),
    row("lightraiders:judge_again", MASTER, corrected_cell, {}),
    row("lightraiders:name_damage", MASTER, lambda t: [t.attack("SWORD")]),
    Row("sheet", OWNER, armed, table=PilotTable),
    Row("rules", SEATED, table=PilotTable),
    Row("solar_blades:test_ability", OWNER, armed, {"code": "PILOT"}, PilotTable),
    Row("solar_blades:trained_attack", OWNER, armed, {"code": "LANCE"}, PilotTable),
    Row("solar_blades:ask_ability", MASTER, post={"ability": "PILOT"}, table=PilotTable),
]
