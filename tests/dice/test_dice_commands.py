import pytest

from rolls.dice import DiceError, Line, read_line


@pytest.mark.parametrize(
    ("audience", "commands"),
    [
        ("everyone", ["/r", "/roll", "!r", "/R"]),
        ("private", ["/gmroll", "/gmr", "/sr", "/selfroll", " /GMRoll", "\u200b/gmr", "／gmr"]),
        ("blind", ["/br", "/blindroll"]),
    ],
)
def test_a_command_names_the_audience(audience, commands):
    for command in commands:
        assert read_line(f"{command} 1d20+2 Sneak") == Line("roll", "1d20+2 Sneak", audience)


def test_the_space_after_a_command_is_optional_before_a_number():
    assert read_line("/br2d6") == Line("roll", "2d6", "blind")


@pytest.mark.parametrize("text", ["D20", "d%", "9+2d6", "(1d6+1)*2", "(2 + 1) × d6", "-1d4", "1d20 khan attacks"])
def test_text_that_starts_with_dice_rolls(text):
    assert read_line(text) == Line("roll", text, None)


@pytest.mark.parametrize(
    "text",
    [
        "20 goblins attack",
        "d'oh",
        "3 of us go",
        "20",
        "2+2",
        "+1",
        "D",
        "3D printed minis!",
        "3d-printed",
        "d20s hate me",
        "d20?",
        "I roll 1d6",
        "(back in 5)",
        "!!!",
        "two\nlines",
        "9" * 5000,
    ],
)
def test_other_text_is_a_message(text):
    assert read_line(text) == Line("message", text, None)


def test_a_whisper_keeps_the_name_for_the_caller():
    assert read_line("/W Old Tom 1d6 of them ") == Line("whisper", "Old Tom 1d6 of them", None)


@pytest.mark.parametrize(
    "text",
    [
        "1d20+",
        "2d",
        "2d+3",
        "2 d6",
        "4dF",
        "1.5d6",
        "(1d6",
        "2x1d6",
        "d1!",
        "9" * 5000 + "d6",
        "/r",
        "/br hi",
    ],
)
def test_broken_dice_are_never_a_message(text):
    with pytest.raises(DiceError):
        read_line(text)


@pytest.mark.parametrize("text", ["/gmrol 1d20", "/ gmroll 1d20", "!gmroll 1d20", "\\br 1d20", "/wTom hi", "/"])
def test_an_unknown_command_is_never_a_message(text):
    with pytest.raises(DiceError, match="not a command"):
        read_line(text)


@pytest.mark.parametrize("text", ["", " \n", "/w "])
def test_there_must_be_something_to_send(text):
    with pytest.raises(DiceError):
        read_line(text)
