from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from characters.training.formulas import FormulaError, FormulaSet, parse

SCORES = {"AGI": 7, "INT": 4}


def ratings(**formulas):
    return FormulaSet(formulas, SCORES).ratings(SCORES)


@pytest.mark.parametrize(
    ("formula", "rating"),
    [
        ("(AGI + INT) / 2", 5),
        ("AGI / 2 + AGI / 2", 7),
        ("1 / 49 * 49", 1),
        ("0.29 * 100", 29),
        ("AGI - INT - 1", 2),
        ("-AGI / 2", -4),
        ("= (agi − Int) × 03 ÷ 2", 4),
    ],
)
def test_arithmetic_is_exact_until_the_final_rounding(formula, rating):
    assert ratings(A=formula)["A"] == rating


def test_a_rating_is_rounded_down_before_it_feeds_another():
    assert ratings(twice="2 * HALF", half="AGI / 2") == {**SCORES, "HALF": 3, "TWICE": 6}


def test_a_code_may_be_a_word_that_python_reserves():
    assert ratings(IF="AGI", NONE="if + 1", A="None")["A"] == 8


def test_a_rating_typed_by_hand_stands_in_for_its_formula():
    formulas = FormulaSet({"A": "AGI", "B": "A + 1"}, SCORES)
    assert formulas.ratings({**SCORES, "A": 2}) == {**SCORES, "A": 2, "B": 3}


def test_a_long_chain_of_formulas_is_followed():
    chain = {f"A{step}": f"A{step + 1} + 1" for step in range(1500)}
    assert ratings(**chain, A1500="INT")["A0"] == 1504


def test_a_formula_has_one_tidy_spelling():
    assert parse(" =( agi+2 × int )÷-3").text == "(AGI + 2*INT) / -3"


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        (" ", "empty"),
        ("AGI + LUCK", "Unknown name LUCK"),
        ("A + 1", "cycle: A needs A"),
        ("AGI / (2 - 2)", "divides by zero"),
        ("AGI / (INT - 4)", "divides by zero with these scores"),
        ("AGI * 9999", "beyond 9,999"),
        ("(AGI + INT", "do not pair up"),
        ("(" * 11 + "AGI" + ")" * 11, "10 deep"),
        ("1+" * 5000 + "1", "too long"),
        ("2 AGI", "sign is missing before “AGI”"),
        ("AGI * 0,5", "“,” is not plain arithmetic"),
        *[
            (text, "not plain arithmetic")
            for text in [
                "AGI ** 2",
                "AGI // 2",
                "AGI²",
                "max(AGI)",
                "AGI.real",
                "__import__('os')",
                "1e9",
                "()",
            ]
        ],
        *[(text, "not plain arithmetic") for text in ["AGI +", "AGI # note", "0x10", "*AGI", "AGI\0", "..."]],
    ],
    ids=lambda text: text[:30],
)
def test_a_refusal_names_the_rating_and_the_cause(formula, cause):
    with pytest.raises(FormulaError, match=cause) as refusal:
        ratings(FINE="AGI", A=formula)
    assert refusal.value.code == "A"


def test_dividing_by_a_written_zero_is_refused_without_any_scores():
    with pytest.raises(FormulaError, match="divides by zero"):
        parse("AGI / (1 - 1)")


def test_a_cycle_is_spelled_out():
    with pytest.raises(FormulaError, match="A needs B needs C needs A"):
        ratings(A="B", B="C", C="A + AGI")


@pytest.mark.parametrize(("code", "cause"), [("agi", "taken"), ("a", "taken"), ("2H SWORD", "no spaces")])
def test_a_code_must_be_free_and_usable_in_a_formula(code, cause):
    with pytest.raises(FormulaError, match=cause):
        ratings(A="1", **{code: "2"})


def test_a_sheet_still_has_ratings_when_its_scores_break_a_formula():
    formulas = FormulaSet({"A": "AGI / (INT - 4)", "B": "A + 1", "C": "AGI * 9999"}, SCORES)
    assert formulas.ratings(SCORES, strict=False) == {**SCORES, "A": 0, "B": 1, "C": 9999}


@pytest.mark.parametrize(
    ("formula", "working"),
    [
        ("(AGI + 2*INT) / 2", "(7 + 2×4) ÷ 2 = 7.5, rounded down to 7"),
        ("(AGI + 2*INT) / 3", "(7 + 2×4) ÷ 3 = 5"),
        ("AGI - 1/1000", "7 - 1 ÷ 1000 = 6.99…, rounded down to 6"),
        ("AGI", "7"),
        ("AGI / (INT - 4)", "7 ÷ (4 - 4) divides by zero"),
    ],
)
def test_the_working_has_the_characters_numbers_in_it(formula, working):
    assert FormulaSet({"A": formula}, SCORES).working("a", SCORES) == working


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.text(max_size=10) | st.lists(st.sampled_from([*"+-*/().019 ej_", "AGI"]), max_size=8).map("".join))
def test_any_text_gives_a_whole_number_or_a_plain_refusal(text):
    with suppress(FormulaError):
        assert type(ratings(A=text)["A"]) is int
