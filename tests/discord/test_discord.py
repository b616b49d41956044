import logging
from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone
from markdown_it import MarkdownIt

from campaign.chat import services as messages
from campaign.feed.undo import undo
from characters.planning import services as planning
from rolls.services import corrections
from starledger.discord import addresses, channel, sender, services, wording
from starledger.discord.models import Webhook
from starledger.recap.services import summarise
from starledger.server import periodic_tasks
from tests.access.test_secrets import SECRET, keep_secrets
from tests.discord.stand_in import TOKEN, StandIn
from tests.history.support import end
from tests.support.cast import Table
from tests.support.forms import form_on
from tests.support.server import wait_until


@pytest.fixture
def discord(settings, monkeypatch):
    monkeypatch.setattr(channel, "GAP_SECONDS", 0)
    with StandIn() as stand_in:
        settings.WEBHOOK_ORIGINS = [stand_in.origin]
        yield stand_in
        stand_in.shutdown()


def save(table, **changes):
    form = form_on(table.read(table.master, "settings"))
    return table.client(table.master).post(table.url("settings"), form | changes)


def connect(table, discord):
    services.configure(table.master, discord.address, {"posts_rolls": True})


def send():
    sender.catch_up(Webhook.objects.get().pk)


def test_by_default_a_recap_is_posted_and_kept_true_but_no_roll_and_nothing_past(table, discord):
    table.play(table.kaylia)
    assert save(table, webhook=f"{discord.address}?thread_id=7").status_code == 302
    session = table.start()
    table.test(typed=[12])
    send()
    assert discord.requests == []
    end(table, table.kaylia)
    ending = table.campaign.entries.filter(quiet=False).latest("id")
    send()
    assert len(discord.messages) == 1 and "Kaylia" in discord.text
    summarise(table.master, session, "We fled. " * 400, "")
    send()
    assert len(discord.messages) > 1 and discord.text.count("fled") == 400
    undo(table.master, ending)
    send()
    assert discord.messages == {}
    assert all("thread_id=7" in path for _, path, _ in discord.requests)


def test_the_next_session_is_moved_and_moved_back(table, discord):
    friday = timezone.now() + timedelta(days=3)
    saturday = friday + timedelta(days=1)
    connect(table, discord)
    planning.plan(table.master, friday)
    send()
    moved = planning.plan(table.master, saturday)
    send()
    assert len(discord.messages) == 1 and f"<t:{int(saturday.timestamp())}:F>" in discord.text
    undo(table.master, moved)
    send()
    assert len(discord.messages) == 1 and f"<t:{int(friday.timestamp())}:F>" in discord.text


def test_no_secret_is_sent(table, discord):
    connect(table, discord)
    table.start()
    keys = keep_secrets(table)
    roll = table.test(typed=[2], difficulty=2)
    corrections.amend(table.master, roll, difficulty_hidden=True)
    send()
    assert discord.text.endswith("Kaylia, Physique: 2, Failure · real dice")
    end(table, table.kaylia)
    send()
    assert "Who was there" in discord.text
    assert [each for each in (SECRET, "Near miss", *keys) if each in str(discord.requests)] == []


def test_corrections_are_followed(table, discord):
    table.test(label="earlier")
    connect(table, discord)
    roll, private = table.test(typed=[2]), table.test(audience="private", label="sneak")
    said = messages.say(table.ana, "oops")
    send()
    assert "Success" in discord.text and "oops" in discord.text and "sneak" not in discord.text
    corrections.amend(table.master, roll, difficulty=2)
    corrections.set_void(table.master, roll, True)
    corrections.reveal(table.master, private)
    undo(table.ana, said)
    send()
    assert "Void: ~~Kaylia, Physique: 2, Near miss" in discord.text and "sneak" in discord.text
    assert "oops" not in discord.text and "earlier" not in discord.text
    alone = messages.say(table.ana, "alone")
    send()
    undo(table.ana, alone)
    send()
    assert discord.requests[-1][0] == "DELETE" and "alone" not in discord.text


def test_text_stays_text(table, discord):
    connect(table, discord)
    typed = "@everyone <@1> **b** ||s|| [a](https://a.test) `c` \\\n# h\n> q\n- l\n1. n"
    messages.say(table.ana, typed)
    send()
    body = discord.requests[0][2]
    assert (body["allowed_mentions"], body["flags"]) == ({"parse": []}, 4)
    shown = typed.replace("<", "&lt;").replace(">", "&gt;")
    assert MarkdownIt().render(discord.text) == f"<p><strong>Ana</strong>: {shown}</p>\n"
    assert wording.length(wording.fitted([wording.plain("*😀" * 2000), "short"])) <= 2000


def test_after_an_outage_it_catches_up_in_order_in_few_messages(table, discord):
    connect(table, discord)
    lines = [messages.say(table.ana, f"line {number} of many").text for number in range(100)]
    discord.next_replies = [(200, {"id": "first"}), (429, {"retry_after": 30.5})]
    send(), send()
    assert len(discord.requests) == 2
    assert Webhook.objects.get().retry_at > timezone.now() + timedelta(seconds=20)
    assert "slow down" in table.read(table.master, "settings")
    Webhook.objects.update(retry_at=timezone.now())
    send()
    first, _, last = (body["content"] for _, _, body in discord.requests)
    assert f"{first}\n{last}".splitlines() == [f"**Ana**: {line}" for line in lines]


@pytest.mark.parametrize(("reply", "words"), [((404, {"code": 10015}), "was deleted"), ((307, None), "redirects")])
def test_a_dead_webhook_is_left_alone_and_its_address_is_shown_nowhere(table, discord, caplog, reply, words):
    caplog.set_level(logging.DEBUG)
    save(table, webhook=discord.address)
    discord.next_replies = [reply]
    table.post(table.master, "test_discord")
    send(), send()
    page = table.read(table.master, "settings")
    assert len(discord.requests) == 1 and words in page
    assert TOKEN not in page + caplog.text + str(list(table.campaign.entries.values()))


def test_a_message_deleted_in_discord_stops_nothing(table, discord):
    connect(table, discord)
    roll = table.test()
    send()
    discord.messages.clear()
    corrections.set_void(table.master, roll, True)
    messages.say(table.ana, "next")
    send()
    assert discord.text == "**Ana**: next"


def test_only_the_worker_with_the_lease_sends(table, discord):
    connect(table, discord)
    table.test()
    Webhook.objects.update(leased_by="another", leased_until=timezone.now() + channel.LEASE)
    send()
    assert discord.requests == []
    Webhook.objects.update(leased_until=timezone.now())
    send()
    assert len(discord.requests) == 1


def test_a_slow_webhook_holds_up_no_other_and_the_threads_end_with_the_last(transactional_db, discord, monkeypatch):
    monkeypatch.setattr(sender, "POLL_SECONDS", 0.02)
    slow, quick = Table(), Table("Another")
    services.configure(slow.master, discord.address + "slow", {"posts_rolls": True})
    connect(quick, discord)
    messages.say(slow.ana, "stuck")
    wait_until(lambda: discord.requests)
    messages.say(quick.ana, "through")
    assert wait_until(lambda: discord.text) == "**Ana**: through"
    discord.slow_one_may_answer.set()
    wait_until(lambda: "stuck" in discord.text and not sender.dispatcher.busy)
    Webhook.objects.all().delete()
    wait_until(lambda: not sender.dispatcher.is_running)


@pytest.mark.parametrize(
    "address",
    [
        "http://discord.com/api/webhooks/1/a",
        "https://discord.com.example.test/api/webhooks/1/a",
        "https://discord.com@example.test/api/webhooks/1/a",
        "https://discord.com:8443/api/webhooks/1/a",
        "https://discord.com/api/webhooks/1/a/../../users",
        "https://discord.com/channels/1/2",
    ],
)
def test_other_addresses_are_refused(address):
    with pytest.raises(ValidationError):
        addresses.parse(address)


def test_discords_own_address_is_pinned_to_a_version():
    assert addresses.parse("https://discord.com/api/webhooks/1/a-b").url == "https://discord.com/api/v10/webhooks/1/a-b"


def test_saving_keeps_the_address_and_a_bad_one_saves_nothing(table, discord):
    save(table, webhook=discord.address)
    assert save(table, webhook="hello", name="Renamed").status_code == 422
    save(table, posts_rolls="on")
    webhook = Webhook.objects.get()
    assert (webhook.address, webhook.posts_rolls, table.campaign.name) == (discord.address, True, "Void Run")


def test_a_server_that_starts_sends_what_waits_and_without_a_webhook_starts_nothing(table, discord, monkeypatch):
    monkeypatch.setattr(sender.dispatcher, "start", send)
    sender.resume()
    connect(table, discord)
    messages.say(table.ana, "waiting")
    sender.resume()
    assert discord.text == "**Ana**: waiting"


def test_the_frequent_tasks_take_over_from_a_worker_that_died(table, discord, monkeypatch, settings):
    connect(table, discord)
    messages.say(table.ana, "waiting")
    Webhook.objects.update(leased_by="dead", leased_until=timezone.now())
    monkeypatch.setattr(sender.dispatcher, "start", send)
    periodic_tasks.run_all(settings.FREQUENT_TASKS)
    assert discord.text == "**Ana**: waiting"
