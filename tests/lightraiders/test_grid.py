import pytest

from campaign.exceptions import Refused
from campaign.feed.undo import undo
from characters.games.lightraiders.grid import SuccessGrid
from characters.games.lightraiders.services import grid
from rolls.services import corrections
from tests.support.cast import now


@pytest.fixture
def book(table):
    table.configure(house_grid=False, direction="under")
    return table


def numbers(table, *, with_secrets=False):
    """For a rating of 1, by DL."""
    return SuccessGrid(table.campaign, with_secrets=with_secrets).rows.get(1, {})


@pytest.mark.parametrize("secrecy", [{"hidden": True}, {"audience": "blind"}, {"audience": "private"}])
def test_a_secret_check_never_moves_the_players_grid(book, secrecy):
    grid.fill(book.master, {(1, 1): 50})
    known, unknown = book.check(45, dl=1, **secrecy), book.check(45, dl=2, **secrecy)
    assert "Only this check changes" in book.read(book.master, "lightraiders:enter_number", known)
    for entry, number in [(known, 40), (unknown, 4), (unknown, 46)]:
        grid.enter_number(book.master, entry, number)
    assert [now(each.roll).outcome for each in (known, unknown)] == ["failure", "success"]
    assert (numbers(book), numbers(book, with_secrets=True)) == ({1: 50}, {1: 50, 2: 46})


def test_revealing_a_check_opens_its_cell(book):
    entry = book.check(audience="blind")
    grid.enter_number(book.master, entry, 30)
    corrections.reveal(book.master, entry)
    assert numbers(book) == {1: 30}


def test_a_change_of_the_grid_is_undone_and_redone_around_later_ones(book):
    grid.fill(book.master, {(1, 1): 50, (1, 2): 40})
    grid.enter_number(book.master, book.check(dl=9, hidden=True), 7)
    wrong = grid.fill(book.master, {(1, 1): 1, (1, 2): None, (1, 3): 3, (1, 4): 4, (1, 9): 9}, "over")
    assert wrong.text == "Changed 5 cells and the direction of the Success Grid."
    grid.fill(book.master, {(1, 4): 20})
    undoing = undo(book.master, wrong)
    assert (numbers(book), book.campaign.lightraiders.direction) == ({1: 50, 2: 40, 4: 20}, "under")
    assert numbers(book, with_secrets=True)[9] == 7
    undo(book.master, undoing)
    assert (numbers(book), book.campaign.lightraiders.direction) == ({1: 1, 3: 3, 4: 20, 9: 9}, "over")
    with pytest.raises(Refused, match="changes nothing"):
        grid.fill(book.master, {(1, 1): 1})
