import random
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from rolls.dice import DiceError, check, read_line, roll

quick = settings(derandomize=True, max_examples=100, deadline=None, database=None)
seeds = st.integers(0, 1000)

terms = st.builds(
    "{}d{}{}{}{}".format,
    st.integers(2, 4),
    st.sampled_from([6, 8, 20, "%"]),
    st.sampled_from(["", "ro1", "rr<=2"]),
    st.sampled_from(["", "!"]),
    st.sampled_from(["", "k", "kl2", "d1", "ph1"]),
)
expressions = st.recursive(
    terms | st.integers(0, 9).map(str),
    lambda inner: (
        st.builds("{}{}{}".format, inner, st.sampled_from("+-"), inner)
        | st.builds("({}){}".format, inner, st.sampled_from(["", "*2", "/3", "*-1"]))
    ),
    max_leaves=5,
)
fragments = st.sampled_from([*"0126d%khlrox!e<=+-*/()[]# ²٣−", "1d6", "2d20", "/r ", "999999"])


def seeded(seed):
    source = random.Random(seed)
    return lambda sides: source.randint(1, sides)


@quick
@given(expressions, seeds)
def test_the_working_adds_up_to_the_total(text, seed):
    result = roll(text, seeded(seed))
    arithmetic = "".join(
        piece if isinstance(piece, str) else str(sum(die.face for die in piece if die.counted))
        for piece in result.working
    )
    assert eval(arithmetic.replace("/", "//")) == result.total


@quick
@given(expressions, seeds)
def test_the_notation_rolls_the_same_again(text, seed):
    assert roll(check(text), seeded(seed)) == roll(text, seeded(seed))


@quick
@given(expressions, seeds)
def test_case_spaces_and_typographic_signs_make_no_difference(text, seed):
    from_a_phone = text.upper().translate(str.maketrans({"-": " − ", "*": " × ", "/": "÷", "+": " + "}))
    assert roll(from_a_phone, seeded(seed)) == roll(text, seeded(seed))


@quick
@given(expressions, seeds)
def test_every_die_drawn_is_reported_in_order(text, seed):
    draw, drawn = seeded(seed), []

    def recording(sides):
        drawn.append((sides, draw(sides)))
        return drawn[-1][1]

    assert [(die.sides, die.face) for die in roll(text, recording).dice] == drawn


@quick
@given(expressions, st.text(max_size=30))
def test_nothing_after_a_hash_changes_the_roll(text, label):
    result = roll(f"{text} #{label}", seeded(0))
    assert result.working == roll(text, seeded(0)).working
    assert result.label.split() == label.split()


@settings(quick, max_examples=400)
@given(st.text(max_size=20) | st.lists(fragments, max_size=10).map("".join), seeds)
def test_any_text_is_read_or_plainly_refused(text, seed):
    with suppress(DiceError):
        assert read_line(text).text in text
    with suppress(DiceError):
        assert abs(roll(text, seeded(seed)).total) < 2**31
