"""The kinds of roll. A game registers its own in `plugin.py`, and this layer calls back through them."""

from collections.abc import Collection, Sequence
from typing import Any, ClassVar

from campaign.acts import Act
from campaign.feed.kinds import NoFacts
from campaign.feed.models import Entry
from campaign.models import Figure
from campaign.registry import Registry
from rolls.dice_source import Throw
from rolls.models import Roll
from rolls.requests.models import Request


class RollKind:
    name: str
    title: str
    game = ""
    """The slug of the game whose kind it is, if it is not shared."""
    template: str
    """The card's body. It gets `presenter`, a `rolls.presenters.RollPresenter`, and `roll`."""
    facts: ClassVar[type] = NoFacts
    request_facts: ClassVar[type] = NoFacts
    """A `TypedDict` of what a roll's `detail` holds, and one for a request's. An import checks them."""
    required_fields: ClassVar[tuple[str, ...]] = ("total",)
    """The columns that are never null in a roll of this kind. An import checks these too, and its dice."""
    actions_template = ""
    """Buttons for what the result can lead to."""
    has_difficulty = False
    difficulty_label = "Difficulty"
    paired_die = 0
    """The sides of the second die that a Positive or Negative Die adds, if this kind can have one."""
    switchable = False
    repeatable = False
    voidable = True
    is_amount = False
    """Its total can be applied as damage or healing. No amendment may change such a total."""
    amendable: dict[str, str] = {}
    """The numbers among its facts that an amendment can change, with their labels."""

    def expected_dice(self, roll: Roll) -> list[int] | None:
        """The sides of the dice that the roll must have, or None if its notation decides."""
        return None

    @property
    def can_be_requested(self) -> bool:
        return type(self).answer is not RollKind.answer

    def judge(self, roll: Roll) -> None:
        """Set `chosen`, `total`, `outcome` and `chance` from the faces. Called again after an amendment."""

    def amend(self, roll: Roll, name: str, value: int) -> None:
        """Change one of the `amendable` facts, and what follows from it."""
        raise NotImplementedError

    def settle(self, act: Act, roll: Roll, correction: Entry | None = None) -> None:
        """Bring the automatic effects into line with a new roll, or with one that `correction` has changed."""

    def follows_from(self, roll: Roll, cause: Roll) -> bool:
        """Whether the verdict of `cause` calls for this roll."""
        return True

    def can_be_spent(self, roll: Roll) -> bool:
        """Whether the verdict lets a person apply it to a sheet."""
        return True

    def repeat(self, act: Act, roll: Roll, throw: Throw) -> Entry:
        raise NotImplementedError

    def answer(self, act: Act, request: Request, figure: Figure, throw: Throw) -> Entry:
        raise NotImplementedError

    def effects_on_answer(self, request: Request, figure: Figure) -> Sequence[Any]:
        """What would bear on the answer and can be left out of it. Each has a `key`, and its words as a string."""
        return ()

    def chances_without(
        self, request: Request, figure: Figure, choices: Sequence[Collection[str]]
    ) -> Sequence[float | None]:
        """The answer's chance with each of these sets of effects left out, where it can be told."""
        return []

    def prospects(self, request: Request, figures: Sequence[Figure]) -> list[tuple[int | None, float | None]]:
        """The Difficulty and the chance that each would have in answering."""
        raise NotImplementedError


ROLL_KINDS = Registry[RollKind]("kind of roll")


def register_roll_kinds(*kinds: type[RollKind], game: str = "") -> None:
    for kind_class in kinds:
        kind = kind_class()
        kind.game = game
        ROLL_KINDS.add(kind.name, kind)
