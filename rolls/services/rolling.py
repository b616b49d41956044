from collections.abc import Callable
from typing import TypedDict

from campaign.acts import Act, service
from campaign.chat import services as messages
from campaign.exceptions import NotAllowed, Refused
from campaign.feed.audiences import more_secret
from campaign.feed.cards import card_of
from campaign.feed.models import Audience, Entry
from campaign.models import Figure
from campaign.registry import Registry
from rolls import dice
from rolls.dice_source import Throw
from rolls.kinds import ROLL_KINDS, RollKind
from rolls.models import Roll
from rolls.presenters import RollPresenter

# The kinds of line in the text box that a feature handles. Each gets the text after its command.
COMMANDS = Registry[Callable[[Act, str], Entry]]("command")


def record_roll(act: Act, roll: Roll, throw: Throw, figure: Figure | None, *, quiet: bool = False) -> Entry:
    """Judge, store and announce a roll whose dice have been drawn from `throw`. Every roll ends here."""
    kind = ROLL_KINDS[roll.kind]
    roll.dice, roll.typed = throw.finish(act.campaign), bool(throw.faces)
    kind.judge(roll)
    roll.entry = act.post(
        "roll",
        roll.title,
        figure=figure,
        audience=throw.audience,
        recipient_id=throw.recipient_id,
        about=throw.about,
        quiet=quiet,
        data={"shot": throw.shot} if throw.shot else {},
    )
    roll.save(force_insert=True)
    if throw.about and throw.about.kind == "roll":
        Roll.objects.filter(pk=throw.about.pk).update(used=True)
    kind.settle(act, roll)
    return roll.entry


class DiceFacts(TypedDict):
    working: list[str | list[tuple[int, bool, bool]]]
    """Signs and numbers as text, and each die as its face, whether it counts and whether it exploded."""


def throw_notation(roll: Roll, text: str, throw: Throw) -> Roll:
    """Fill in a roll from dice notation, for `rolls/dice.html` to render."""
    try:
        result = dice.roll(text, throw.draw)
    except dice.DiceError as error:
        raise Refused(str(error)) from None
    roll.notation, roll.total = result.notation, result.total
    roll.tested = roll.tested or result.label or result.notation[:200]
    roll.detail["working"] = [
        piece if isinstance(piece, str) else [[die.face, die.counted, die.exploded] for die in piece]
        for piece in result.working
    ]
    return roll


@service
def roll_dice(act: Act, text: str, throw: Throw, figure: Figure | None = None, name: str = "") -> Entry:
    if figure:
        act.require_control(figure)
    return record_roll(act, throw_notation(Roll(kind="dice", tested=name), text, throw), throw, figure)


class TypedDice(RollKind):
    name = "dice"
    title = "Dice"
    template = "rolls/dice.html"
    facts = DiceFacts
    repeatable = True
    is_amount = True

    def repeat(self, act: Act, roll: Roll, throw: Throw) -> Entry:
        return roll_dice(act, roll.notation, throw, roll.entry.figure, roll.tested)


@service
def type_line(act: Act, text: str, audience: str, figure: Figure | None = None) -> Entry:
    """Whatever was typed into the text box. On a sheet, dice are rolled for its `figure`."""
    try:
        line = dice.read_line(text)
    except dice.DiceError as error:
        raise Refused(str(error)) from None
    if line.kind == "roll":
        return roll_dice(act, line.text, Throw(more_secret(line.audience or audience, audience)), figure)
    if line.kind in COMMANDS:
        return COMMANDS[line.kind](act, line.text)
    if line.kind == "whisper":
        return messages.whisper(act, line.text)
    return messages.say(act, line.text, audience)


def reload_roll(act: Act, entry: Entry) -> RollPresenter:
    """The roll as it stands under the lock."""
    return RollPresenter(card_of(act.seat, entry).entry.roll, act.seat)


@service
def repeat(act: Act, entry: Entry, audience: str = Audience.EVERYONE) -> Entry:
    presenter = reload_roll(act, entry)
    if not presenter.may_repeat:
        raise NotAllowed("You cannot repeat that roll.")
    # The repeat of a revealed roll is as secret as that roll first was.
    return presenter.kind.repeat(act, presenter.roll, Throw(more_secret(presenter.roll.first_audience, audience)))
