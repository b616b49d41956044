from typing import TypedDict

from campaign.acts import Act, service
from campaign.errors import NotAllowed, Refused
from campaign.feed.audiences import more_secret
from campaign.feed.cards import card_of
from campaign.models import Audience, Entry, Figure
from campaign.services import messages
from rolls import dice
from rolls.kinds import ROLL_KINDS, RollKind
from rolls.models import Roll
from rolls.reading import Reading
from rolls.throwing import Throw


def record(act: Act, roll: Roll, throw: Throw, figure: Figure | None, *, quiet: bool = False) -> Entry:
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
    """Fill in a roll from dice notation, for `rolls/dice.html` to draw."""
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
    return record(act, throw_notation(Roll(kind="dice", tested=name), text, throw), throw, figure)


class TypedDice(RollKind):
    name = "dice"
    title = "Dice"
    template = "rolls/dice.html"
    facts = DiceFacts
    repeatable = True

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
    if line.kind == "whisper":
        return messages.whisper(act, line.text)
    return messages.say(act, line.text, audience)


def reread(act: Act, entry: Entry) -> Reading:
    """The roll as it stands under the lock."""
    return Reading(card_of(act.seat, entry).entry.roll, act.seat)


@service
def repeat(act: Act, entry: Entry, audience: str = Audience.EVERYONE) -> Entry:
    reading = reread(act, entry)
    if not reading.may_repeat:
        raise NotAllowed("You cannot repeat that roll.")
    # Revealing one roll says nothing about the next.
    return reading.kind.repeat(act, reading.roll, Throw(more_secret(reading.roll.first_audience, audience)))
