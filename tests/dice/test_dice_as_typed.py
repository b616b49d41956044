"""Other dice are never rolled than were meant, and a roll is never sent as chat."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.exceptions import Refused
from rolls.dice import DiceError, Line, maximum, read_line, roll, to_keep
from rolls.dice_source import Throw
from tests.dice.test_dice_properties import expressions, quick, seeded

INSTRUCTIONS = [
    *["lowest", "advantage", "positive", "ie6", "with disadvantage", "keep the best two", "take highest", "exploding"],
    *["reroll 1s", "negative die", "at advantage", "halved", "twice", "t7", "e6", "drop lowest", "k3", "3 times", "nr"],
    *["stealth adv", "stealth with advantage", "disadvantage on stealth", "L", "without lowest", "whichever is higher"],
]
SECRET = ["p", "-h", "--private", "secretly", "to the gm", "p stealth", "stealth p", "stealth -h", "stealth (hidden)"]
SECRET += ["gmroll", "stealth /gmroll", "stealth private", "lie in secret", "whisper to Ana", "just for me"]
LABELS = ["highest tower", "secret door", "stealth", "drop kick", "half-orc", "P.T. Barnum", "for the best man", "Éa"]
LABELS += ["create an advantage", "take advantage of him", "private eye", "find the secret", "remove trap"]
around = st.sampled_from([" {}", ": {}", " - {}", " — {}", "[{}]", " ({})", " {}!", ", {}"])
cases = st.sampled_from([str, str.upper, str.title])


@quick
@given(expressions, st.sampled_from(INSTRUCTIONS + SECRET), around, cases, st.sampled_from(["/r ", "1d4+"]))
def test_an_instruction_never_becomes_a_label(dice, words, shape, case, start):
    with pytest.raises(DiceError):
        read_line(start + dice + shape.format(case(words)))


@quick
@given(expressions, st.sampled_from(LABELS), st.sampled_from([" {}", ": {}", ":{}", " - {}", " – {}", ". {}", "[{}]"]))
def test_a_label_that_merely_holds_such_a_word_is_a_label(dice, label, shape):
    result = roll(dice + shape.format(label), seeded(0))
    assert (result.label, result.working) == (label, roll(dice, seeded(0)).working)


@quick
@given(
    st.sampled_from(["", "roll ", "Roll a ", ".r ", "?roll ", "6 ", "3#", "[[", "adv ", "gmroll ", "p "]),
    st.sampled_from(["", "1", "2", "4"]),
    st.sampled_from(["d", "D", "w", "W", "t", "k", "к", " d ", "d "]),
    st.sampled_from(["6", "20", "100"]),
    st.sampled_from(["", "+3", " + 1", " advantage"]),
)
def test_a_line_that_is_nothing_but_a_roll_is_never_chat(before, count, letter, sides, after):
    try:
        assert read_line(before + count + letter + sides + after).kind == "roll"
    except DiceError as error:
        assert "like" in str(error) or "type" in str(error).lower() or "/gmroll" in str(error)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("2d20 lowest", "2d20kl"),
        ("1d20 advantage", "2d20kh"),
        ("d20 positive", "2d20kh"),
        ("+d20", "2d20kh"),
        ("1d20 Vorteil", "2d20kh"),
        ("1d20 geheim", "/gmroll"),
        ("3d6 ie6", "1d6!"),
        ("/roll 1d20 p", "/gmroll"),
        ("gmroll 1d20 the duke lies", "/gmroll"),
        ("1w6", "like 1d6"),
        ("2W6+1 Schaden", "like 2d6"),
        ("/r 1 t 6", "with a d"),
        ("roll 2d6", "only the dice"),
        ("6 4d6k3", "only the dice"),
        ("1 d 20", "no spaces"),
        ("1 d 20 stealth", "no spaces"),
        (".roll 2d6 stealth", "only the dice"),
        ("private roll 1d20 the duke lies", "/gmroll"),
        ("1d20+5 w/ advantage", "2d20kh"),
    ],
)
def test_the_refusal_says_what_to_type(text, advice):
    with pytest.raises(DiceError, match=advice):
        read_line(text)


@pytest.mark.parametrize(
    "text",
    [
        *["“roll 2d6”", "a d20", "roll d20 for stealth", "roll 2d6?", "K9 unit", "3 k of gold", "t 2", "had 6", "b4"],
        *["R2D2", "R2-D2!", "d20s", "best d20", "Sr. Voss takes 2d6"],
    ],
)
def test_talk_about_dice_is_still_chat(text):
    assert read_line(text) == Line("message", text)


def test_a_hash_makes_a_label_of_anything():
    assert roll("1d20 # advantage p", seeded(0)).label == "advantage p"


def test_a_dash_before_dice_or_a_number_is_a_minus():
    assert [maximum(text) for text in ("1d8 - 1d4", "1d8 - d4", "1d8 - 4", "1d8 - (4)")] == [4] * 4


def test_dice_to_keep_refuse_an_instruction_and_keep_a_label():
    with pytest.raises(DiceError, match="2d20kl"):
        to_keep("2d20 lowest")
    assert to_keep("d6 fire") == "1d6[fire]"
    assert maximum(to_keep("d6 fire") + "+1") == 7


def test_a_hash_makes_a_label_in_dice_to_keep_too():
    kept = to_keep("d4 # bane")
    assert (roll(kept + "+1", seeded(0)).label, to_keep(kept)) == ("bane", kept)


def test_d66_is_two_d6_read_as_tens_and_units():
    throw = Throw(faces=[3, 5])
    assert roll("d66", throw.draw).total == 35
    assert [sides for sides, _, _ in throw.thrown] == [6, 6]
    with pytest.raises(DiceError, match="never end"):
        roll("d66rr>10", throw.draw)


def test_a_real_zero_is_the_top_face_of_a_d10_or_a_d100_only():
    assert [Throw(faces=[0]).draw(sides) for sides in (10, 100)] == [10, 100]
    with pytest.raises(Refused):
        Throw(faces=[0]).draw(20)
