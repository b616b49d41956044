"""What a game adds to `campaign.games.Game` so that the shared character pages and services can run it."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

from django.db.models import FilteredRelation, Q, QuerySet

from campaign.acts import Act
from campaign.feed.models import Entry
from campaign.games import Game
from campaign.models import Campaign, Figure
from campaign.seats.models import Seat
from characters.combat.models import Attack, Opponent
from characters.combat.tactics import Tactics
from characters.combat.weapons import Weapon
from characters.effects.rules import Effect
from characters.effects.rules import Kind as EffectKind
from characters.gear.models import Holding, Stash
from characters.ledger.models import Change
from characters.sheet_annotations import annotations_for
from characters.sheets.models import Character
from characters.training.rules import Definition, Kind
from rolls.dice_source import Throw

if TYPE_CHECKING:
    from characters.companions.rulings import CompanionRulings
    from characters.ledger.book import Book
    from characters.ledger.writing import Edit


class Period(StrEnum):
    """Shortest first. What comes back after one also comes back after a longer one."""

    FIGHT = "fight"
    DAY = "day"
    ADVENTURE = "adventure"

    def covers(self, other: str) -> bool:
        return other in list(Period)[: list(Period).index(self) + 1]


@dataclass(frozen=True)
class HoldingKind:
    """Something that players add to a sheet themselves, through the shared add and edit dialogs."""

    noun: str
    model: type[Holding]
    form: Any
    """A `characters.gear.forms.HoldingForm`."""


@dataclass(frozen=True)
class Favourite:
    """Something on a sheet that can be pinned to the top of it, and the button that it gets there."""

    subject: Holding | str
    """A holding, or a lasting name for something else."""
    group: str
    label: str
    detail: str
    view: str
    args: tuple[Any, ...]
    values: dict[str, Any] = field(default_factory=dict)
    """What the button posts besides its form."""
    opens_dialog: bool = False
    spent: bool = False
    odds: Mapping[str, str] | None = None
    is_attack: bool = False
    is_check: bool = False
    """It answers a request for the rating whose `code` is among its values."""

    @property
    def name(self) -> str:
        return self.subject if isinstance(self.subject, str) else self.subject.key


class Rulebook(Game):
    correction_template = "ledger/cards/correction.html"
    sheet_model: type[Character]
    edit_form: Any
    """A `characters.sheets.forms.EditForm` with a field for each stat that may be edited by hand."""
    holding_kinds: dict[str, HoldingKind]
    foe_traits: dict[str, HoldingKind] = {}
    """What a foe can have one of in this game. It goes with the foe into a copy, the library and a pack."""
    attack_targets: list[tuple[str, str]] = []
    """The scores that an opponent's attack can be rolled against, if the game master has a choice."""
    tactics: Tactics
    companions: CompanionRulings
    money_stat = ""
    """The sheet's column that looted money is added to, if the game has money."""
    usual_load = 0
    """What an item weighs if nobody has said."""
    opponents_wear_armour = False
    short_rank = ""
    """For a narrow card, if `rank` is too long for one."""
    rank_headings: tuple[str, ...] = ()
    """What else a bestiary may call an opponent's `rank`."""
    opponent_dice: tuple[str, ...] = ("real die",)
    """What to call the boxes for the real dice of an opponent's attack, in the order that they are thrown."""
    attack_dice: str
    """The dice of any attack, in the order that real ones are typed in."""
    has_criticals = False
    effect_kinds: tuple[EffectKind, ...] = ()
    """What a condition can do to this game's rolls."""
    volley_actions = ""
    """A template of buttons for each attack, `roll`, on a volley's card."""

    score_columns: dict[str, str]
    """The sheet's core scores, by the codes that formulas know them by."""
    page_joins: tuple[str, ...] = ("campaign",)
    """What its pages read of the campaign's settings, for `select_related`."""
    ability_kinds: tuple[Kind, ...] = (Kind.COMMON, Kind.OPTIONAL, Kind.WEAPON)
    default_abilities: tuple[Definition, ...] = ()
    """The list that a new campaign starts with."""
    needed_abilities: frozenset[str] = frozenset()
    """The codes in that list which the game's own rules read, and so must stay."""

    @property
    def holding_models(self) -> list[type[Holding]]:
        return [kind.model for kind in self.holding_kinds.values()]

    @property
    def money(self) -> str:
        return self.sheet_model.stats[self.money_stat].label if self.money_stat else ""

    def set_up(self, act: Act, options: set[str]) -> None:
        Stash.objects.create(campaign=act.campaign, party=act.campaign, name="Party stash")

    def sheets(self, campaign: Campaign) -> QuerySet[Any]:
        return self.sheet_model.objects.filter(campaign=campaign)

    @cached_property
    def page_sheets(self) -> QuerySet[Any]:
        """Sheets with what their pages need of other tables. Filter it before use: it is built only once."""
        unended = FilteredRelation("campaign__fights", condition=Q(campaign__fights__ended=None))
        sheets: QuerySet[Any] = self.sheet_model.objects.annotate(fight=unended)
        return sheets.select_related("fight__acting", "pinned", *self.page_joins)

    @cached_property
    def annotated_sheets(self) -> dict[bool, QuerySet[Any]]:
        """`page_sheets` with what features `read_with_sheet`, by whether a session is running."""
        return {
            each: self.page_sheets.annotate(**annotations_for(self.slug, in_session=each)) for each in (True, False)
        }

    def sheet_of(self, figure: Figure) -> Any:
        """The figure's sheet as it stands now."""
        return self.sheet_model.objects.get(pk=figure.pk)

    def page_context(self, page: str, seat: Seat, sheet: Any) -> dict[str, Any]:
        """What the game's template for "sheet", "gear" or "progress" needs beyond `sheet`."""
        return {}

    def favourites(self, sheet: Any, shown: Mapping[str, Any]) -> list[Favourite]:
        """All that could be pinned. `shown` has the `page_context` of the sheet, so this needs no query."""
        return []

    def edit(self, act: Act, sheet: Any, values: dict[str, Any], text: str) -> Entry:
        """Write a hand edit to the ledger, with whatever follows from it."""
        raise NotImplementedError

    def derived_stats(self, sheet: Any, ratings: dict[str, int]) -> dict[str, int]:
        """What those of the sheet's own columns that follow a formula must be, given its ratings."""
        return {}

    def sheet_opened(self, act: Act, sheet: Any) -> None:
        """A character has just been created."""

    def opponent_attack(self, act: Act, attack: Attack, target: Any, mode: str, throw: Throw) -> Entry:
        raise NotImplementedError

    def weapons(self, sheet: Any) -> list[Weapon]:
        """What a character can attack with now."""
        raise NotImplementedError

    def character_attack(self, act: Act, sheet: Any, code: str, target: Opponent, mode: str, throw: Throw) -> Entry:
        """With the one of its `weapons` that has this code."""
        raise NotImplementedError

    def rapid_fire(
        self, act: Act, sheet: Any, code: str, target: Opponent, mode: str, throw: Throw, shots: int
    ) -> None:
        """An attack for each shot, with a weapon that has `most_extra_shots`."""
        raise NotImplementedError

    def effect_tests(self, campaign: Campaign) -> dict[str, str]:
        """What an effect can be limited to: labels, by an ability's code or a word with no comma."""
        return {}

    def defending_effects(self, targets: Sequence[Figure]) -> list[Effect]:
        """Of the effects on these figures' own rolls, those that may also count when they are attacked."""
        return []

    def period_edits(self, sheet: Any, period: Period) -> list[Edit]:
        """What gives back the things that last a fight, a day or an adventure."""
        return []

    def derive(self, book: Book) -> None:
        """An entry has changed the stats in `book.touched`: bring the stats that follow from them into line."""

    def replayed(self, act: Act, book: Book, correction: Entry, lines: list[Change]) -> None:
        """A figure's ledger was replayed, which changed `lines`: bring what is kept beside the ledger into line."""

    def explain(self, row: Any, stat: str) -> list[str]:
        """Sentences for a number's history, where its entries alone do not explain what the sheet shows."""
        return []

    def out_of_play(self, campaign: Campaign) -> Collection[int]:
        gone = Character.objects.filter(campaign=campaign).exclude(status=Character.Status.ACTIVE)
        return set(gone.values_list("pk", flat=True))

    def audit(self, campaign: Campaign) -> Iterator[str]:
        """Differences that replaying the ledger's lines alone would not find."""
        return iter(())


def rulebook(campaign: Campaign) -> Rulebook:
    return cast(Rulebook, campaign.game)
