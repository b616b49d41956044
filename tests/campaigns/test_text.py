"""Case, accents and the two apostrophes make no difference to a name."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.chat import services as messages
from campaign.exceptions import Refused
from campaign.seats.models import Seat
from campaign.text import fold, pattern_for
from characters.training.ratings import AbilityList
from characters.training.rules import Definition, Kind
from characters.training.services import lists
from rolls.dice_source import Throw
from rolls.services import rolling
from tests.support.raiders import RaiderTable

ALIKE = [("Ka’el", "ka'el"), ("Zoë", "ZOE"), ("Zoe\u0308", "zoé"), ("Straße", "strasse"), ("Ёж", "еж"), ("Øl", "ol")]
ALIKE += [("Hawaiʻi", "hawai'i")]


@pytest.mark.parametrize(("stored", "typed"), [*ALIKE, *(pair[::-1] for pair in ALIKE), ("a]^-\\b", "]^-\\")])
def test_search_finds_a_roll(table, stored, typed):
    wanted, other = (rolling.roll_dice(table.ana, f"d6 # {label}", Throw()) for label in (stored, "something"))
    page = table.client(table.ben).get(table.url("history_search"), {"q": typed}).text
    assert wanted.key in page and f'data-entry="{other.key}"' not in page


@given(st.text("aAeéÉsßæ'’-–.[\\ёЖ公", min_size=1, max_size=6))
def test_the_pattern_of_a_word_finds_that_word_and_its_plain_form(word):
    assert re.fullmatch(pattern_for(word), fold(word))
    if not {"ß", "æ"} & set(word):
        assert re.fullmatch(pattern_for(word), word)


@pytest.mark.parametrize(("name", "typed"), ALIKE)
def test_a_whisper_arrives_and_a_second_such_name_is_refused(table, name, typed):
    seat = table.join(name)
    assert messages.whisper(table.ana, f"{typed} come here").recipient == seat
    with pytest.raises(Refused, match="already"):
        table.join(typed)


def test_two_such_names_from_before_are_told_apart_only_by_the_exact_one(table):
    zoe = table.join("Zoë")
    Seat.objects.filter(pk=table.ben.pk).update(name="Zoe")
    with pytest.raises(Refused, match="could be"):
        messages.whisper(table.ana, "Zoe hello")
    assert messages.whisper(table.ana, "@Zoë hello").recipient == zoe


def test_an_accented_name_sorts_under_its_letter(db):
    table = RaiderTable()
    lists.revise(table.master, lists.Revision([Definition("EL", "Électronique", Kind.COMMON, "ST")]))
    names = [each.name for each in AbilityList(table.campaign).of_kind(Kind.COMMON)]
    assert names[1:3] == [
        "Électronique",
        "Endurance",
    ]


def test_a_line_break_counts_as_one_character(table):
    assert table.post(table.master, "plan_adventure", title="Long", summary="a\r\n" * 1000).status_code == 204
