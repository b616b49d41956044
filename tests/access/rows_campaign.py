from campaign.accounts import links
from campaign.accounts import services as accounts
from campaign.chat import services as messages
from campaign.seats import services as seats
from tests.access.row import MASTER, OWNER, PUBLIC, SEATED, SIGNED_IN, Row


def invite(table):
    return [table.campaign.invite_code]


def server_owner(table):
    table.master.user.is_owner = True
    table.master.user.save()
    return []


def device_link(table):
    return [links.make_link(links.Purpose.DEVICE, user=table.ana.user).split("/")[2]]


def moved_seat(table):
    accounts.set_credentials(table.ana.user, "ana", "seven moons of ash")
    seats.answer_claim(table.master, seats.claim_seat(table.campaign, None, table.ana), approve=True)
    table.ana.refresh_from_db()
    return [table.ana]


def whisper(table):
    return [messages.say(table.ana, "Psst", "private")]


ROWS = [
    Row("health", PUBLIC, is_page=False),
    Row("sign_in", PUBLIC),
    Row("sign_out", PUBLIC, post={}),
    Row("join", PUBLIC, invite),
    Row("claim", PUBLIC, invite),
    Row("link", PUBLIC, device_link),
    Row("home", SIGNED_IN),
    Row("account", SIGNED_IN),
    Row("device_link", SIGNED_IN, post={}),
    Row("claim_wait", SIGNED_IN),
    Row("server_accounts", MASTER, server_owner),
    Row("new_campaign", MASTER),
    Row("menu", SEATED),
    Row("rules", SEATED),
    Row("rename", SEATED),
    Row("stream", SEATED, is_page=False),
    Row("settings", MASTER),
    Row("people", MASTER),
    Row("change_invite", MASTER, post={}),
    Row("answer_claim", MASTER, lambda t: [seats.claim_seat(t.campaign, None, t.ana)], {"approve": "yes"}),
    Row("seat_link", MASTER, lambda t: [t.ana], {}),
    Row("disconnect_account", MASTER, moved_seat, {}),
    Row("set_role", MASTER, lambda t: [t.ana], {"master": "yes"}),
    Row("remove_player", MASTER, lambda t: [t.ana], {}),
    Row("entry", OWNER, whisper),
    Row("recent", SEATED, whisper, is_page=False),
    Row("older", OWNER, whisper, is_page=False),
    Row("undo", OWNER, whisper, {}),
]
