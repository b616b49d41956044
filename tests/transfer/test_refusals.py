"""A damaged, oversized or newer file is refused with its cause, and changes nothing."""

import json

import pytest

from campaign.exceptions import Refused
from rolls.services import corrections
from starledger.transfer import files
from tests.support.cast import Table
from tests.support.raiders import RaiderTable
from tests.support.ready_made import ready_made
from tests.transfer.support import database, exported, imported, importer, rows_of


def short_campaign_exported():
    table = Table()
    table.play(table.kaylia)
    table.give(table.kaylia, "Gun", "Pistol")
    corrections.set_void(table.master, table.test(typed=[7]), True)
    table.opponent()
    return exported(table.campaign)


@pytest.fixture
def document(db):
    return json.loads(ready_made(short_campaign_exported))


def refusal_of(content):
    owner = importer()
    before = database()
    with pytest.raises(Refused) as refused:
        imported(content, owner)
    assert database() == before
    return str(refused.value)


def test_a_file_cut_short_anywhere(document):
    whole = json.dumps(document).encode()
    for length in [*range(60, len(whole), len(whole) // 12), len(whole) - 1]:
        assert "cut short" in refusal_of(whole[:length])


HEADER = b'{"format":"starledger-campaign","version":1,"rows":'


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a Starledger campaign file"),
        (b"PK\x03\x04\xff\xfe", "not a Starledger campaign file"),
        (b"[1, 2]", "not a Starledger campaign file"),
        (b'{"format":"starledger-character","version":1}', "holds a character"),
        (b'{"format":"starledger-campaign","version":99,"shape":[[[', "newer Starledger"),
        (b'{"format":"starledger-campaign","version":"1","rows":[]}', "which version"),
        (b'{"format":"starledger-campaign","version":1}', "row 1 must be the campaign"),
        (b'{"format":"starledger-campaign","rows":[{"id":1},{"id', "cut short or not valid JSON after row 1"),
        (HEADER + b"[7]}", "row 1 has no type"),
        (HEADER + b'[{"type":"\xff"}]}', "not valid JSON"),
        (HEADER + b'[{"type":"\\udc00"}]}', "not valid JSON"),
        (HEADER + b'[{"id":NaN}]}', "not valid JSON"),
        (HEADER + b'[{"id":1e999}]}', "not valid JSON"),
        (HEADER + b"[]} and more", "not valid JSON"),
        pytest.param(HEADER + b"[" * 500_000, "nests values", id="deep"),
        pytest.param(HEADER + b'[{"type":"' + b"x" * 2_000_000 + b'"}]}', "over 1 MB", id="long"),
    ],
)
def test_files_that_are_not_campaigns(db, content, cause):
    assert cause in refusal_of(content)


def test_an_oversized_file(document, monkeypatch):
    monkeypatch.setattr(files, "CAMPAIGN", files.Format("campaign", files.MEGABYTE, ""))
    assert "may have 1 MB" in refusal_of(json.dumps(document).encode() + b" " * files.MEGABYTE)


@pytest.mark.parametrize(
    ("name", "column", "value", "cause"),
    [
        ("campaign.campaign", "game_slug", "chess", "'chess' for game_slug"),
        ("campaign.campaign", "time_zone", "../../etc", "for time_zone"),
        ("campaign.campaign", "name", "x" * 61, "longer than 60"),
        ("campaign.campaign", "name", "a\0b", "must be text"),
        ("campaign.campaign", "name", "", "must not be empty"),
        ("campaign.campaign", "running_session", 9, "refers to campaign.gamesession 9"),
        ("campaign.campaign", "invite_code", "mine", "unknown column 'invite_code'"),
        ("campaign.seat", "is_master", 1, "must be true or false"),
        ("campaign.seat", "user", 1, "unknown column 'user'"),
        ("campaign.seat", "id", 2, "the id 2 where 3 is due"),
        ("campaign.entry", "campaign", 1, "unknown column 'campaign'"),
        ("campaign.entry", "at", "2026-02-30T10:00:00Z", "must be a date"),
        ("campaign.entry", "at", "2026-02-03T10:00:00", "offset from UTC"),
        ("campaign.entry", "at", "9999-12-31T23:59:59Z", "out of range"),
        ("campaign.entry", "audience", "friends", "does not know"),
        ("campaign.entry", "audience", "", "does not know"),
        ("campaign.entry", "kind", '"><script>', "does not know"),
        ("campaign.entry", "kind", "roll", "lacks its roll"),
        ("campaign.entry", "kind", "reveal", "is not about a roll"),
        ("campaign.entry", "kind", "request", "lacks its request"),
        ("campaign.entry", "kind", "signal", "must be quiet"),
        ("campaign.entry", "kind", "maturity_undone", "belongs to another game"),
        ("campaign.entry", "data", [], "must be an object"),
        ("campaign.entry", "text", None, "has null for text, which must be text"),
        ("campaign.entry", "author", 4, "refers to campaign.seat 4"),
        ("campaign.entry", "author", -1, "refers to campaign.seat -1"),
        ("campaign.entry", "author", True, "must be a whole number"),
        ("campaign.entry", "about", 500, "refers to campaign.entry 500"),
        ("rolls.roll", "dice", [[20, 21, False]], "must be dice"),
        ("rolls.roll", "dice", [], "must have the dice d20"),
        ("rolls.roll", "mode", "positive", "must have the dice d20, d20"),
        ("rolls.roll", "chosen", 1, "a die that it does not have"),
        ("rolls.roll", "chosen", 40_000, "out of range"),
        ("rolls.roll", "score", None, "has no score"),
        ("rolls.roll", "total", 2**31, "out of range"),
        ("campaign.entry", "struck_by", 99_999, "a struck entry refers to campaign.entry 99999"),
        ("characters.change", "operation", "conjure", "does not know"),
        ("rolls.roll", "detail", {"attribute": "charm"}, "has wrong facts"),
        ("training.settings", "xp_per_step", 0, "greater than or equal to 1"),
        ("rolls.roll", "chance", 1.5, "from 0 to 1"),
        ("characters.attendance", "character", 1, "refers to characters.character 1"),
        ("characters.change", "table", "campaign.user", "does not exist"),
        ("characters.change", "stat", "password", "does not exist"),
        ("characters.change", "after", 10**6, "out of range"),
        ("characters.change", "holding", 1, "points at something else"),
        ("characters.character", "vitality", 99, "from 0 to 17"),
        ("characters.item", "wielded", "sideways", "cannot have 'sideways' for wielded"),
        ("solar_blades.hero", "physique", "13", "must be a whole number"),
        ("solar_blades.hero", "physique", 18, "Physique is 18 on the sheet and 15 in the ledger"),
        ("solar_blades.hero", "archetype", "wizard", "does not know"),
        ("solar_blades.hero", "type", "lightraiders.raider", "no place in this campaign"),
        ("solar_blades.hero", "type", "campaign.user", "no place in this campaign"),
    ],
)
def test_a_wrong_value(document, name, column, value, cause):
    rows_of(document, name)[-1][column] = value
    assert cause in refusal_of(document)


def test_a_number_is_never_an_id_on_this_server(document):
    """The stranger's row exists, and the file still cannot reach it."""
    stranger = imported(document).seats.last()
    rows_of(document, "campaign.entry")[-1]["author"] = stranger.pk
    assert f"refers to campaign.seat {stranger.pk}" in refusal_of(document)


def test_an_entry_cannot_follow_itself_up(document):
    last = rows_of(document, "campaign.entry")[-1]
    last["about"] = last["id"]
    assert "not among the rows before it" in refusal_of(document)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("characters.stash", "no party stash"),
        ("characters.item", "each characters.holding needs"),
        ("solar_blades.hero", "each characters.character needs"),
        ("solar_blades.settings", "no settings for Solar Blades"),
        ("rolls.roll", "lacks its roll"),
        ("characters.change", "in the ledger"),
    ],
)
def test_a_missing_row(document, name, cause):
    document["rows"].remove(rows_of(document, name)[-1])
    assert cause in refusal_of(document)


def test_a_roll_on_an_entry_of_another_kind(document):
    rows_of(document, "campaign.entry", kind="roll")[-1]["kind"] = "notice"
    assert "cannot have a roll" in refusal_of(document)


def test_a_missing_column_takes_no_default(document):
    del rows_of(document, "campaign.entry")[-1]["audience"]
    assert "lacks audience" in refusal_of(document)


def test_a_row_that_breaks_a_constraint(document):
    (present,) = rows_of(document, "characters.attendance")
    document["rows"].append(present | {"id": 2})
    assert "repeats or contradicts" in refusal_of(document)


@pytest.mark.parametrize(
    ("name", "column", "value", "cause"),
    [
        ("training.ability", "formula", "__import__('os')", "a formula is faulty"),
        ("training.ability", "formula", "NOSUCH + 1", "a formula is faulty"),
        ("training.award", "status", "reversed", "disagrees with the ledger"),
        ("campaign.entry", "data", {"points": "three"}, "has wrong facts"),
        ("characters.change", "terms", {"xp_per_step": "twenty"}, "on wrong terms"),
        ("training.award", "xp_per_step", 0, "must be from 1"),
    ],
)
def test_wrong_abilities_and_xp(db, name, column, value, cause):
    table = ready_made(RaiderTable)
    table.award(3)
    document = json.loads(exported(table.campaign))
    rows_of(document, name)[-1][column] = value
    assert cause in refusal_of(document)


def test_a_campaign_without_a_game_master(document):
    rows_of(document, "campaign.seat")[0]["is_master"] = False
    assert "no seat for the Overlord" in refusal_of(document)
