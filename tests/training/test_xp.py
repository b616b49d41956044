import pytest
from django.db import IntegrityError, transaction

from campaign.exceptions import Refused
from campaign.feed.audiences import entries_for
from campaign.feed.models import Entry
from campaign.feed.undo import undo
from characters.games.lightraiders.services import checks
from characters.ledger.audit import audit
from characters.sheets import services as sheets
from characters.training.models import Award, Settings, Skill
from characters.training.services import skills, xp
from rolls.requests import services as requests
from rolls.services import corrections
from tests.support.raiders import FAIL, PASS


def steps_seen_by(seat):
    return list(entries_for(seat).filter(kind="xp_step", struck=False).values_list("text", flat=True))


@pytest.mark.parametrize(
    ("rating", "held", "potential", "earned", "after"),
    [
        (1, 0, 6, 19, (1, 19)),
        (1, 19, 6, 1, (2, 0)),
        (1, 19, 6, 3, (2, 2)),
        (5, 19, 6, 5, (6, 0)),
        (6, 0, 6, 40, (6, 0)),
        (6, 0, 7, 20, (7, 0)),
    ],
)
def test_the_rule_through_the_ledger(table, rating, held, potential, earned, after):
    if so_far := 20 * (rating - 1) + held:
        table.award(so_far)
    skills.type_potential(table.master, table.tamsin, "WM", potential)
    table.award(earned)
    assert table.standing() == (f"{after[0]} of {potential}", after[1])


def test_a_rising_score_opens_a_step_that_must_be_trained(table):
    assert table.award(140).at_potential == 40
    sheets.edit_sheet(table.master, table.tamsin, {"goodness": 10, "self_control": 9})
    assert table.standing() == ("6 of 7", 0)
    assert "40 at potential" in table.read(table.ana, "rating", table.tamsin, "WM")
    table.award(20)
    assert table.standing() == ("7 of 7", 0)


def test_a_fallen_potential_is_used_until_it_returns(table):
    table.award(85)
    typed = skills.type_potential(table.master, table.tamsin, "WM", 3)
    table.award(7)
    assert table.standing() == ("3 of 3", 5)
    followed = skills.type_potential(table.master, table.tamsin, "WM", None)
    assert table.standing() == ("5 of 6", 5)
    # Had it never been typed, the 7 XP would have counted.
    for entry in (followed, typed):
        assert table.post(table.master, "undo", entry).status_code == 204
    assert table.standing() == ("5 of 6", 12)


def test_only_a_passed_check_of_a_learned_ability_earns(table):
    table.start()
    table.check(FAIL)
    table.check(PASS, "HE")
    table.check(PASS, "CO")
    table.check(PASS, "LO")
    assert not Award.objects.exists()
    card = table.post(table.ana, "lightraiders:check", table.tamsin, code="WM", difficulty=1, faces=PASS).text
    assert "+1 XP" in card and "1 of 6, 1/20 XP" in card


def test_a_retried_tap_earns_once(table):
    table.start()
    for _ in range(2):
        table.post(table.ana, "lightraiders:check", table.tamsin, tap="same", code="WM", faces=PASS)
    assert table.standing() == ("1 of 6", 1)


def test_the_database_allows_a_roll_one_award(table):
    table.start()
    award = table.check().roll.award
    with pytest.raises(IntegrityError), transaction.atomic():
        Award.objects.create(skill=award.skill, roll=award.roll, points=1)


def test_outside_play_it_is_a_claim_unless_it_was_asked_for(table):
    entry = table.check()
    assert "waits as a claim" in table.read(table.ana, "entry", entry)
    assert table.standing() == ("1 of 6", 0)
    table.post(table.master, "answer_xp_claims", claims=entry.roll.award.key, approve="yes")
    assert table.post(table.master, "answer_xp_claims", claims=entry.roll.award.key, approve="yes").status_code == 422
    asked = checks.ask(table.master, [table.tamsin], "WM", checks.Level(1), "everyone")
    requests.answer(table.ana, asked.request, table.tamsin, [PASS])
    assert table.standing() == ("1 of 6", 2)


def test_the_claim_of_a_void_roll_cannot_be_approved(table):
    entry = table.check()
    corrections.set_void(table.master, entry, True)
    with pytest.raises(Refused, match="no longer waiting"):
        xp.answer_claims(table.master, [entry.roll.award], True)
    assert "XP claims" not in table.read(table.master, "table")


def test_a_declined_claim_can_be_approved_after_all(table):
    table.post(table.ana, "claim_xp", table.tamsin, "WM", points=5, occasion="instruction", note="from Bram")
    assert "Instruction, from Bram" in table.read(table.master, "table")
    assert "from Bram" not in table.read(table.ben, "table")
    claim = Award.objects.get()
    xp.answer_claims(table.master, [claim], False)
    assert table.standing() == ("1 of 6", 0)
    xp.set_counting(table.master, claim, True)
    assert table.standing() == ("1 of 6", 5)


def test_voiding_and_amending_settle_the_xp_and_its_step(table):
    table.start()
    table.award(19)
    entry = table.check(50)
    assert steps_seen_by(table.ben) == ["Water Movement rises to 2 of 6"]
    for correct, standing in [
        (lambda: corrections.set_void(table.master, entry, True), ("1 of 6", 19)),
        (lambda: corrections.set_void(table.master, entry, False), ("2 of 6", 0)),
        (lambda: corrections.amend(table.master, entry, difficulty=0), ("2 of 6", 0)),
        (lambda: corrections.amend(table.master, entry, difficulty=2), ("1 of 6", 19)),
    ]:
        correct()
        assert table.standing() == standing
        assert len(steps_seen_by(table.ben)) == (standing[0] == "2 of 6")


def test_xp_that_was_reversed_stays_so_when_its_roll_is_amended(table):
    table.start()
    entry = table.check()
    undo(table.master, entry.roll.award.grant)
    corrections.amend(table.master, entry, difficulty=0)
    assert table.standing() == ("1 of 6", 0)


def test_a_blind_roll_shows_nothing_until_it_is_revealed(table):
    table.start()
    table.award(19)
    pages = [("rating", table.tamsin, "WM"), ("progress", table.tamsin), ("sheet", table.tamsin)]
    before = Entry.objects.count()
    entry = table.check(audience="blind")
    assert Entry.objects.count() == before + 1
    for page in pages:
        text = table.read(table.ana, *page)
        assert "2 of 6" not in text and "assed check" not in text and "+1 XP" not in text
    corrections.reveal(table.master, entry)
    assert table.standing() == ("2 of 6", 0)
    assert steps_seen_by(table.ben)


def test_a_private_rolls_step_is_for_its_audience(table):
    table.start()
    table.award(19)
    entry = table.check(audience="private")
    assert steps_seen_by(table.ana) and not steps_seen_by(table.ben)
    corrections.reveal(table.ana, entry)
    assert steps_seen_by(table.ben)


def test_reversing_lets_later_xp_count_that_came_at_the_potential(table):
    first, second = table.award(100), table.award(30)
    assert second.at_potential == 30
    table.post(table.master, "set_counting", first, counts="no")
    assert table.standing() == ("2 of 6", 10)
    assert Award.objects.get(pk=second.pk).at_potential == 0


def test_an_award_to_several_passes_over_originals(table):
    third = table.raider(table.ben, "Isolde")
    who = [each.key for each in (table.tamsin, table.corwin, third)]
    table.post(table.master, "award_xp", who=who, code="WM", points=4, occasion="practice")
    assert [table.standing(who=each) for each in (table.tamsin, table.corwin, third)] == [
        ("1 of 6", 4),
        ("6", 0),
        ("1 of 6", 4),
    ]
    assert "No XP for Corwin" in table.read(table.master, "table")
    with pytest.raises(Refused, match="originals"):
        table.award(1, who=table.corwin)


def test_changing_a_setting_never_rewrites_what_was_earned(table):
    slip, _ = table.award(1), table.award(25)
    Settings.objects.update(xp_per_step=10, starting_rating=3)
    xp.set_counting(table.master, slip, False)
    assert table.standing() == ("2 of 6", 5)
    table.award(5)
    assert table.standing() == ("3 of 6", 0)
    assert table.standing("TE") == ("1 of 6", 0)
    assert table.standing("TE", table.raider(table.ben, "Isolde")) == ("3 of 6", 0)


def test_switched_off_nothing_earns(table):
    Settings.objects.update(enabled=False)
    table.start()
    table.check()
    assert not Award.objects.exists()
    with pytest.raises(Refused, match="switched off"):
        table.award(1)


def test_a_long_ledger_shows_its_whole_total_on_every_page(table):
    for _ in range(55):
        table.award(1)
    url = table.url("rating", table.tamsin, "WM")
    pages = [table.client(table.ana).get(url, {"page": number}).text for number in (0, 1)]
    assert [page.count('class="delta"') for page in pages] == [50, 5]
    assert all("Water Movement: 3 of 6" in page and "<b>15</b> of 20" in page for page in pages)


def test_the_audit_finds_an_award_that_disagrees(table):
    award = table.award(25)
    Award.objects.update(status="reversed")
    award.grant.changes.filter(operation="train").update(asked=5)
    assert audit(table.campaign) == [
        "Tamsin: Water Movement is 2 on the sheet and 1 in the ledger",
        "Tamsin: 25 XP for Water Movement disagrees with the ledger",
    ]
    award.grant.changes.filter(operation="train").update(asked=25)
    award.save()


def test_a_player_fills_free_places_but_cannot_swap_originals(table):
    isolde = table.raider(table.ana, "Isolde", ["HE"])
    assert "Originals to choose" in table.read(table.ana, "sheet", isolde)
    with pytest.raises(Refused, match="at most 3 original abilities"):
        skills.choose_originals(table.ana, isolde, ["HE", "MC", "TL", "WM"])
    with pytest.raises(Refused, match="Only the Adventure Master"):
        skills.choose_originals(table.ana, isolde, ["MC"])
    skills.choose_originals(table.ana, isolde, ["HE", "MC"])
    skills.choose_originals(table.master, isolde, ["MC", "WM"])
    assert set(Skill.objects.filter(figure=isolde, original=1).values_list("ability__code", flat=True)) == {"MC", "WM"}
