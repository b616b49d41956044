from characters.combat.services import damage, fights
from characters.games.solar_blades.services import attribute_tests
from characters.games.solar_blades.services.attribute_tests import Circumstances
from characters.gear import services as holdings
from characters.gear.models import SavedRoll
from rolls.dice_source import Throw
from tests.access.row import MASTER, OWNER, SEATED, Row
from tests.support.factories import AdventureFactory


def kaylia(table):
    return [table.kaylia]


def item(table):
    return [table.give(table.kaylia, "Vest", "Light armour", wears_out=1, durability=3)]


def saved_roll(table):
    holdings.add(table.ana, table.kaylia, SavedRoll, {"name": "Scrounge", "notation": "2d6"})
    return [SavedRoll.objects.get()]


def opponent(table):
    return [table.opponent(hidden=True)]


def planned(table):
    return [AdventureFactory(campaign=table.campaign, title="The Foundry Moon")]


def played(table):
    return [table.play(table.kaylia)]


def session(table):
    return [table.start()]


def late_arrival(table):
    table.start().attendance.all().delete()
    return [table.kaylia]


def in_a_fight(table):
    fights.set_order(table.master, [table.brakka, table.kaylia, table.opponent()])
    fights.next_turn(table.master, table.brakka)
    return []


def hit(table):
    throw = Throw(faces=[10])
    return [attribute_tests.attack(table.ana, table.kaylia, None, table.opponent(), Circumstances(), throw)]


ROWS = [
    Row("enter", SEATED),
    Row("my_gear", SEATED),
    Row("my_progress", SEATED),
    Row("table", SEATED, in_a_fight),
    Row("stash", SEATED),
    Row("sheet", OWNER, kaylia),
    Row("gear", OWNER, lambda t: item(t) and saved_roll(t) and kaylia(t)),
    Row("progress", OWNER, kaylia),
    Row("older_timeline", OWNER, lambda t: [t.kaylia, t.test()], is_page=False),
    Row("number", OWNER, lambda t: [t.kaylia, "vitality"]),
    Row("edit_sheet", OWNER, kaylia),
    Row("damage", OWNER, kaylia),
    Row("heal", OWNER, kaylia),
    Row("hand_over", MASTER, kaylia),
    Row("set_status", MASTER, kaylia, {"status": 1}),
    Row("mark_present", MASTER, late_arrival, {}),
    Row("add_holding", OWNER, lambda t: [t.kaylia, "item"]),
    Row("holding", OWNER, item),
    Row("holding_number", OWNER, lambda t: [*item(t), "quantity"]),
    Row("remove_holding", OWNER, item, {}),
    Row("step_holding", OWNER, item, {"stat": "quantity", "by": 1}),
    Row("wear", OWNER, item, {"worn": "yes"}),
    Row("hand_item", OWNER, item),
    Row("roll_saved", OWNER, saved_roll, {}),
    Row("add_opponent", MASTER),
    Row("opponent", MASTER, opponent),
    Row("copy_opponent", MASTER, opponent),
    Row("reveal_opponents", MASTER, post={}),
    Row("reveal_opponent", MASTER, opponent, {}),
    Row("share_numbers", MASTER, opponent, {"shared": "yes"}),
    Row("put_away", MASTER, opponent, {}),
    Row("put_away_fallen", MASTER, post={}),
    Row("put_away_list", MASTER),
    Row("opponent_attack", MASTER, lambda t: [t.opponent().attacks.get()], lambda t, _: {"target": t.kaylia.key}),
    Row("set_order", MASTER, lambda t: opponent(t) and []),
    Row("next_turn", OWNER, lambda t: in_a_fight(t) or kaylia(t), {}),
    Row("previous_turn", MASTER, in_a_fight, {}),
    Row("end_fight", MASTER, in_a_fight, {}),
    Row("roll_damage", OWNER, hit, {}),
    Row("apply_damage", OWNER, lambda t: [damage.roll_damage(t.ana, *hit(t))], {}),
    Row("adventures", SEATED, lambda t: played(t) and planned(t) and []),
    Row("adventure", SEATED, played),
    Row("adventure", MASTER, planned),
    Row("plan_adventure", MASTER),
    Row("past_adventure", MASTER),
    Row("edit_adventure", MASTER, played),
    Row("start_adventure", MASTER, planned, {}),
    Row("close", MASTER, lambda t: [t.start().adventure]),
    Row("reopen", MASTER, played, {}),
    Row("drop_plan", MASTER, planned, {}),
    Row("past_session", MASTER, played),
    Row("correct_part", MASTER, lambda t: [*played(t), t.kaylia]),
    Row("start_session", MASTER, post={}),
    Row("new_day", MASTER, post={}),
    Row("correct_session", MASTER, session),
    Row("attach_earlier", MASTER, session),
    Row("discard_session", MASTER, session, {}),
]
