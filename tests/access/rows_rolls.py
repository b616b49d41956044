from characters.games.solar_blades.services import attribute_tests
from characters.games.solar_blades.services.attribute_tests import Circumstances
from tests.access.row import MASTER, OWNER, SEATED, Row


def near_miss(table):
    return [table.test(difficulty=2, typed=[1])]


def request(table):
    return [attribute_tests.ask(table.master, [table.kaylia], "agility", Circumstances(), "everyone")]


ROWS = [
    Row("type_line", SEATED, post={"text": "2d6"}),
    Row("repeat", OWNER, near_miss, {}),
    Row("switch_die", OWNER, lambda t: [t.test(mode="positive", typed=[5, 12])], {"face": 5}),
    Row("reveal", OWNER, lambda t: [t.test(audience="private")], {}),
    Row("void", MASTER, near_miss, {}),
    Row("amend", MASTER, near_miss),
    Row("note_cost", MASTER, near_miss),
    Row("answer", OWNER, lambda t: [*request(t), t.kaylia], {}),
    Row("answer_for_the_missing", MASTER, request, {}),
    Row("cancel_request", MASTER, request, {}),
]
