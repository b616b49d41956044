import pytest

from campaign.feed.models import Entry
from characters.adventures.services import sessions
from rolls.models import Roll
from rolls.presenters import rolls_for
from rolls.services import corrections


def ask(table, **data):
    assert table.post(table.master, "solar_blades:ask", **{"test": "agility"} | data).status_code == 200
    return Entry.objects.filter(kind="request").latest("id")


def is_waiting(table, seat, page="enter"):
    return ">Answer<" in table.read(seat, page)


def test_a_request_waits_on_each_phone_until_it_is_answered_once(table):
    asked = ask(table, difficulty=2)
    assert ">30%</b>" in table.read(table.ana, "enter") and is_waiting(table, table.ben, "adventures")
    first = table.post(table.ana, "answer", asked, table.kaylia, tap="a")
    second = table.post(table.master, "answer", asked, table.kaylia, tap="b")
    assert first["X-Card"] == second["X-Card"] and Roll.objects.count() == 1
    assert not is_waiting(table, table.ana) and is_waiting(table, table.ben)
    assert table.post(table.ana, "repeat", Roll.objects.get().entry).status_code == 403


def test_only_those_present_are_asked_unless_narrowed(table):
    sessions.correct(table.master, table.start(), present={table.brakka: False})
    assert [each.figure.name for each in ask(table).request.answers.all()] == ["Kaylia"]
    assert [each.figure.name for each in ask(table, asked=table.brakka.key).request.answers.all()] == ["Brakka"]


@pytest.mark.parametrize(
    ("threat", "tested"), [("poison", "Physique"), ("an illusion", "Intellect"), ("terrible", "Willpower")]
)
def test_a_threat_picks_the_attribute(table, threat, tested):
    table.post(table.ana, "answer", ask(table, test="threat", threat=threat), table.kaylia)
    assert Roll.objects.get().tested == tested and threat in Roll.objects.get().label


def test_an_opponent_is_as_powerful_as_each_characters_level_makes_it(table):
    table.hero(table.ben, name="Veteran", level=3)
    table.post(table.master, "answer_for_the_missing", ask(table, difficulty=1, opponent=table.opponent(rank=4).key))
    assert [roll.difficulty for roll in Roll.objects.order_by("pk")] == [4, 4, 2]


def test_cancelling_clears_the_phones(table):
    asked = ask(table)
    table.post(table.master, "cancel_request", asked)
    assert not is_waiting(table, table.ana)
    assert "cancelled" in table.post(table.ana, "answer", asked, table.kaylia).text


def test_no_request_is_left_waiting_for_next_week(table):
    ask(table)
    table.play(table.kaylia, state="running")
    assert not is_waiting(table, table.ana)


def test_a_secret_request_is_known_only_to_those_asked(table):
    asked = ask(table, asked=table.kaylia.key, answers_for="private")
    table.post(table.master, "answer_for_the_missing", asked)
    assert Roll.objects.get().entry.key in table.read(table.ana, "table")
    assert "Asks for" not in table.read(table.ben, "table") + table.read(table.ana, "table")


def test_a_hidden_difficulty_is_masked_with_all_that_follows_from_it(table):
    asked = ask(table, difficulty=7, difficulty_hidden="on", opponent=table.opponent(rank=3).key)
    seen = table.read(table.ana, "enter")
    seen = seen[seen.index('id="prompts"') : seen.index('<form class="stack')]
    seen += table.post(table.ben, "answer", asked, table.brakka, faces="3").text
    entry = Roll.objects.get().entry
    corrections.amend(table.master, entry, difficulty=6)
    seen += table.read(table.ben, "table") + table.read(table.ben, "entry", entry)
    for giveaway in (
        "Difficulty 7",
        "Difficulty 9",
        "Difficulty 6",
        "%<",
        'class="strip"',
        "Near miss",
        'near_miss"><',
        "Powerful",
    ):
        assert giveaway not in seen.split("</svg>", 1)[1].replace('id="i-near_miss"', "")
    assert "Failure" in seen and "Near miss" in table.read(table.master, "table")
    shown = rolls_for(table.ben).values_list("shown_difficulty", "shown_chance", "shown_outcome").get()
    assert shown == (None, None, "failure")


def test_everyone_includes_a_late_arrival_whom_nobody_marked(table):
    sessions.correct(table.master, table.start(), present={table.brakka: False})
    table.test(hero=table.hero(table.join("Zed"), name="Zed"))
    assert [each.figure.name for each in ask(table).request.answers.all()] == ["Kaylia", "Zed"]


def test_facing_a_hidden_opponent_hides_the_difficulty_that_it_gives(table):
    foe = table.opponent("Void Demon", rank=7, hidden=True)
    table.post(table.ana, "answer", ask(table, opponent=foe.key), table.kaylia)
    seen = table.read(table.ben, "table")
    assert "Difficulty hidden" in seen and "Powerful Opponent" not in seen and "Difficulty 6" not in seen
