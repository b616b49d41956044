import re

import pytest

from rolls.dice import DiceError, Die, check, maximum, roll


def rolled(text, *faces):
    """Roll with scripted faces, all of which must be used."""
    waiting = list(faces)
    result = roll(text, lambda sides: waiting.pop(0))
    assert not waiting
    return result


@pytest.mark.parametrize(
    ("text", "faces", "total", "notation"),
    [
        ("d20", [11], 11, "1d20"),
        ("2d6+3", [2, 5], 10, "2d6+3"),
        ("9+2d6", [2, 5], 16, "9+2d6"),
        ("1d8 - 1d4", [1, 4], -3, "1d8-1d4"),
        ("(1d6+1)*2", [3], 8, "(1d6+1)*2"),
        ("1+1d6*2", [3], 7, "1+1d6*2"),
        ("10-1d6-2", [3], 5, "10-1d6-2"),
        ("1d6/2", [5], 2, "1d6/2"),
        ("1d6/2*2", [5], 4, "1d6/2*2"),
        ("-1d6/2", [5], -3, "-1d6/2"),
        ("1d20+-1", [5], 4, "1d20+-1"),
        ("3", [], 3, "3"),
        ("d%", [100], 100, "1d100"),
        ("d100", [1], 1, "1d100"),
        ("4d6k3", [1, 6, 3, 4], 13, "4d6kh3"),
        ("4d6kh3", [2, 2, 2, 2], 6, "4d6kh3"),
        ("2d20kh", [9, 18], 18, "2d20kh1"),
        ("2d20kl1", [9, 18], 9, "2d20kl1"),
        ("4d6d1", [1, 6, 3, 4], 13, "4d6dl1"),
        ("4d6dl1", [1, 6, 3, 4], 13, "4d6dl1"),
        ("4d6pl1", [1, 6, 3, 4], 13, "4d6dl1"),
        ("4d6dh1", [1, 6, 3, 4], 8, "4d6dh1"),
        ("1d6!", [6, 6, 2], 14, "1d6!"),
        ("1d6x", [6, 2], 8, "1d6!"),
        ("1d6e6", [6, 2], 8, "1d6!"),
        ("2d6ro1", [1, 4, 1], 5, "2d6ro1"),
        ("2d6rr1", [1, 4, 1, 3], 7, "2d6rr1"),
        ("2d6rr<=2", [2, 3, 1, 6], 9, "2d6rr<=2"),
        ("2d6rr<2", [2, 1, 6], 8, "2d6rr<2"),
        ("1d6ro>5", [6, 6], 6, "1d6ro>5"),
        ("3d6ro1kl2", [1, 5, 6, 4], 9, "3d6ro1kl2"),
        ("2d6!kh2", [6, 1, 5], 11, "2d6!kh2"),
        ("1d6!ro1", [6, 1, 3], 9, "1d6ro1!"),
        ("4D6KH3", [1, 6, 3, 4], 13, "4d6kh3"),
        (" ( 1d6 − 1 ) × 4 ÷ 2 ", [3], 4, "(1d6-1)*4/2"),
        ("1d6\u00a0–\u00a01", [3], 2, "1d6-1"),
        ("1d6rr≤2", [2, 3], 3, "1d6rr<=2"),
        ("２Ｄ６＋１", [2, 3], 6, "2d6+1"),
        ("٢d٦", [2, 3], 5, "2d6"),
    ],
)
def test_notation(text, faces, total, notation):
    result = rolled(text, *faces)
    assert (result.total, result.notation, result.label) == (total, notation, "")
    assert check(text) == notation


@pytest.mark.parametrize(
    ("text", "total", "label"),
    [
        ("1d6+1 blaster shot", 5, "blaster shot"),
        ("1d6[fire]", 4, "fire"),
        ("1d6 # fire", 4, "fire"),
        ("1d6#+2d6 kh1", 4, "+2d6 kh1"),
        ("1d6[d8] + 2 [Cold] Sword", 6, "d8, Cold, Sword"),
        ("1d20 khan attacks", 4, "khan attacks"),
        ("1D20+4 perception", 8, "perception"),
        ("1d20 Drop Kick", 4, "Drop Kick"),
        ("1d20 x-ray", 4, "x-ray"),
        ("1d20 2nd attack", 4, "2nd attack"),
        ("1d20 repair K-9 in bay #2", 4, "repair K-9 in bay #2"),
        ("1d20 (sneaking)", 4, "(sneaking)"),
        ("1d20 İzmir’s <b>—🎲", 4, "İzmir’s <b>—🎲"),
    ],
)
def test_a_label_is_kept_as_typed_and_never_rolled(text, total, label):
    result = rolled(text, 4)
    assert (result.total, result.label) == (total, label)


def test_a_dropped_die_is_shown_but_not_counted():
    result = rolled("2d20d1", 18, 9)
    assert result.total == 18
    assert result.dice == [Die(20, 18), Die(20, 9, counted=False)]


def test_the_working_shows_every_piece_in_order():
    result = rolled("(1d6!+3)*-1d4ro1", 6, 2, 1, 3)
    six, four = [Die(6, 6, exploded=True), Die(6, 2)], [Die(4, 1, counted=False), Die(4, 3)]
    assert result.working == ["(", six, "+", "3", ")", "*", "-", four]
    assert result.dice == six + four


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("", "Type some dice"),
        ("fire", "Expected dice or a number"),
        ("1d6+", "must follow"),
        ("1d6 -fire", "Expected dice or a number"),
        ("1d6**2", "Expected dice or a number"),
        ("(1d6", "needs its “)”"),
        ("1d6)", "without its “(”"),
        ("1d6[fire", "needs its “]”"),
        ("2d", "number of sides"),
        ("4dF", "number of sides"),
        ("0d6", "at least one die"),
        ("1d0", "1 to 1,000 sides"),
        ("1d1001", "1 to 1,000 sides"),
        ("99999d6", "200 dice"),
        ("100d6+101d6", "200 dice"),
        ("1d6 " + "a" * 197, "200 characters"),
        ("(" * 11 + "1d6" + ")" * 11, "10 deep"),
        ("1d6+1000001", "up to 1,000,000"),
        ("1d6*1000000*1000", "within 1,000,000,000"),
        ("-1d6*1000000*1000", "within 1,000,000,000"),
        ("1d6/(2-2)", "divide by zero"),
        ("d1!", "never end"),
        ("1d6rr<=6", "never end"),
        ("1d6rr<6!", "never end"),
        ("2d6k0", "no dice to count"),
        ("2d6d2", "no dice to count"),
        ("2d6k3", "more dice than it rolls"),
        ("1d6r1", "1d6ro1 to roll again once, or 1d6rr1"),
        ("5d10>7", "Type 5d10 and read"),
        ("5d10 > 7", "Leave the comparison out"),
        ("1d6x2", "1d6*2 to multiply"),
        ("1d6!>4", "top face only"),
        ("4d6k3!", "4d6!kh3"),
        ("1d6!!", "each once"),
        ("1d20khan", "space before a label"),
        ("1d6²", "space before a label"),
        ("1d6*1.5", "whole numbers"),
        ("1d6 x 2", "To multiply"),
        ("2(1d6)", "To multiply"),
        ("1d20 adv", "2d20kh"),
        ("4d6 k3", "no space"),
        ("4d6 kh3+2 stats", "no space"),
        ("4d6 drop lowest", "no space"),
        ("1d6 !", "no space"),
        ("2 d6", "no space"),
        ("1d20 5", "looks like dice or arithmetic"),
        ("1d6 1d8", "looks like dice or arithmetic"),
        ("1d6 fire + 1d4 cold", "looks like dice or arithmetic"),
        ("1d20 attack -2", "looks like dice or arithmetic"),
    ],
)
def test_a_refusal_gives_advice_and_throws_nothing(text, advice):
    for attempt in (rolled, check, maximum):
        with pytest.raises(DiceError, match=re.escape(advice)):
            attempt(text)


@pytest.mark.parametrize("text", ["200d1000", "(" * 10 + "1d6" + ")" * 10, "1d6 " + "a" * 196, "+".join(["d6"] * 67)])
def test_a_roll_at_a_limit_can_be_made_and_repeated(text):
    first = roll(text, lambda sides: 1)
    assert roll(first.notation, lambda sides: 1).working == first.working


def test_extra_throws_count_towards_the_dice_limit():
    assert len(rolled("1d6!+1d6rr1", *[6] * 99, 1, *[1] * 99, 2).dice) == 200
    with pytest.raises(DiceError, match="200 dice"):
        rolled("1d6!+1d6rr1", *[6] * 99, 1, *[1] * 100)


def test_faces_that_leave_no_usable_total_are_refused():
    with pytest.raises(DiceError, match="divide by zero"):
        rolled("6/(1d2-1)", 1)
    with pytest.raises(DiceError, match="within"):
        rolled("1d2!*1000000*500", 2, 1)


@pytest.mark.parametrize(
    ("text", "total"), [("2d6+3 axe", 15), ("1d6!", 6), ("4d6kh3", 18), ("1d8-1d4", 4), ("1d6rr6", 6)]
)
def test_maximum_puts_every_die_on_its_top_face(text, total):
    assert maximum(text) == total
