from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django.forms import ModelForm
from django.urls import reverse

from campaign.acts import Act
from campaign.feed.kinds import EntryKind, by_master, by_master_or_last_author, register_entry_kinds
from campaign.feed.models import Entry
from campaign.games import Question, register_game
from campaign.menus import Link, menu_item
from campaign.models import Campaign, Figure
from campaign.seats.models import Seat
from campaign.slots import fill_slot
from campaign.tables import export_tables
from characters.combat.models import Attack, Opponent
from characters.combat.weapons import Weapon
from characters.effects.lookup import bearing_on
from characters.effects.rules import Effect
from characters.effects.rules import Kind as EffectKind
from characters.games.lightraiders import favourites, pages, rules
from characters.games.lightraiders.companions import CompanionContest, RaiderCompanions
from characters.games.lightraiders.forms import sheets as forms
from characters.games.lightraiders.forms.effects import BROAD_TESTS, EnchantmentForm, RaiderConditionForm, WordRuneForm
from characters.games.lightraiders.models import COLUMNS, Enchantment, GridCell, Raider, Settings, WordRune
from characters.games.lightraiders.operations import EndDay
from characters.games.lightraiders.rules.effects import in_defence, word_for
from characters.games.lightraiders.services import checks, combat, grid, maturity, raiders, runes
from characters.games.lightraiders.tactics import RaiderTactics
from characters.gear.forms import SHARED_HOLDINGS
from characters.gear.models import Condition
from characters.ledger.kinds import with_lines
from characters.ledger.writing import Edit, ask
from characters.rulebook import Favourite, HoldingKind, Period
from characters.training.ratings import AbilityList
from characters.training.rulebook import TrainingRulebook
from characters.training.rules import Kind
from characters.training.services.ready_weapons import ready_weapons
from rolls.dice_source import Throw
from rolls.kinds import register_roll_kinds


class Lightraiders(TrainingRulebook):
    slug = "lightraiders"
    position = 2
    title = short_title = "Lightraiders"
    master = "Adventure Master"
    adventure = "mission"
    rank = "Battle Ability"
    short_rank = "BA"
    rank_headings = ("BA", "Battle")
    difficulty = "DL"
    vitality = "Physical Vitality"

    questions = {
        "success_grid": Question(
            "How are checks judged?",
            {
                "house_grid": "The house grid: ours, and ready to play",
                "book_grid": "The book's numbers: I will type them in",
            },
            "Starledger does not have the book's Success Grid. The house grid is 50% + 10% × (rating − DL). "
            "You can change this later.",
        )
    }

    opponent_dice = ("d10", "d8")
    attack_dice = "d10, d8"
    tactics = RaiderTactics()
    companions = RaiderCompanions()
    settings_model = Settings
    sheet_model = Raider
    edit_form = forms.RaiderForm
    holding_kinds = SHARED_HOLDINGS | {
        "condition": HoldingKind("condition", Condition, RaiderConditionForm),
        "wordrune": HoldingKind("WordRune", WordRune, WordRuneForm),
    }
    foe_traits = {"enchantment": HoldingKind("sin enchantment", Enchantment, EnchantmentForm)}
    effect_kinds = (EffectKind.ADD, EffectKind.SET, EffectKind.HALVE, EffectKind.DIFFICULTY)

    page_joins = (*TrainingRulebook.page_joins, "campaign__lightraiders")
    score_columns = COLUMNS
    ability_kinds = tuple(Kind)
    default_abilities = rules.DEFAULT_RATINGS
    needed_abilities = frozenset({raiders.VITALITY, combat.SHIELD})

    @property
    def templates(self) -> dict[str, str]:
        # Gear has no rules of its own here: weapons and armor are ratings on the sheet.
        return super().templates | {"gear": "gear/gear.html", "item_actions": ""}

    def set_up(self, act: Act, options: set[str]) -> None:
        super().set_up(act, options)
        Settings.objects.create(campaign=act.campaign, house_grid="house_grid" in options)

    def first_page(self, campaign: Campaign, options: Collection[str]) -> str:
        if "book_grid" in options:
            return reverse("lightraiders:type_grid", args=[campaign.key], query={"new": "yes"})
        return super().first_page(campaign, options)

    def settings_forms(self, campaign: Campaign, data: Any = None) -> list[ModelForm]:
        return [forms.SettingsForm(data, instance=campaign.lightraiders), *super().settings_forms(campaign, data)]

    def settings_changed(self, act: Act) -> None:
        maturity.apply_rates(act)
        grid.judge_the_waiting(act)

    def page_context(self, page: str, seat: Seat, sheet: Raider) -> dict[str, Any]:
        return {} if page == "gear" else {"sheet": pages.sheet, "progress": pages.progress}[page](seat, sheet)

    def favourites(self, sheet: Raider, shown: Mapping[str, Any]) -> list[Favourite]:
        return favourites.favourites(sheet, shown)

    def edit(self, act: Act, sheet: Raider, values: dict[str, Any], text: str) -> Entry:
        return raiders.edit(act, sheet, values, text)

    def derived_stats(self, sheet: Raider, ratings: dict[str, int]) -> dict[str, int]:
        return sheet.resized(raiders.max_vitality(ratings))

    def opponent_attack(self, act: Act, attack: Attack, target: Raider, mode: str, throw: Throw) -> Entry:
        return combat.enemy_attack(act, attack, target, throw)

    def weapons(self, sheet: Raider) -> list[Weapon]:
        return ready_weapons(sheet)

    def character_attack(self, act: Act, sheet: Raider, code: str, target: Opponent, mode: str, throw: Throw) -> Entry:
        return combat.attack(act, sheet, code, target, target.rank, throw)

    def effect_tests(self, campaign: Campaign) -> dict[str, str]:
        return BROAD_TESTS | {word_for(code): name for code, name in checks.checkable(AbilityList(campaign)).items()}

    def defending_effects(self, targets: Sequence[Figure]) -> list[Effect]:
        return bearing_on(targets, [], in_defence(combat.SHIELD))

    def period_edits(self, sheet: Raider, period: Period) -> list[Edit]:
        edits = super().period_edits(sheet, period)
        return [*edits, ask(sheet, EndDay())] if period.covers(Period.DAY) else edits


register_game(Lightraiders())

export_tables(Settings, GridCell, Raider, WordRune, Enchantment, game=Lightraiders.slug)
register_entry_kinds(
    with_lines("maturity", facts=maturity.MaturityFacts, may_undo=by_master),
    # An Undo as version 1.0.0 stored it.
    with_lines("maturity_undone", may_undo=by_master),
    with_lines(
        "recital",
        template="lightraiders/cards/recital.html",
        facts=runes.RecitalFacts,
        needs_figure=True,
        may_undo=by_master_or_last_author,
    ),
    EntryKind(
        "grid_change",
        "lightraiders/cards/grid_change.html",
        facts=grid.ChangeFacts,
        may_undo=by_master,
        revert=grid.change_corrected,
        apply=grid.change_corrected,
    ),
    game=Lightraiders.slug,
)

register_roll_kinds(
    checks.Check, combat.WeaponAttack, combat.Defence, combat.EnemyAttack, CompanionContest, game=Lightraiders.slug
)
fill_slot("opponent_actions", "lightraiders/enchantments/edit.html")
fill_slot("prompt_actions", "lightraiders/enchantments/prompt.html")
fill_slot("waiting_answer", "lightraiders/enchantments/answer.html")


@menu_item(840)
def success_grid(seat: Seat) -> list[Link]:
    return [Link("Success Grid", "lightraiders:grid")] if seat.campaign.game_slug == Lightraiders.slug else []


@menu_item(860)
def weapon_damage(seat: Seat) -> list[Link]:
    is_offered = seat.is_master and seat.campaign.game_slug == Lightraiders.slug
    return [Link("Weapons' damage", "lightraiders:weapon_damage")] if is_offered else []
