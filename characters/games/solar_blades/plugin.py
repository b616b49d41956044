from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from django.forms import ModelForm

from campaign.acts import Act
from campaign.feed.kinds import EntryKind, by_master, register_entry_kinds
from campaign.feed.models import Entry
from campaign.feed.signals import entries_corrected
from campaign.games import register_game
from campaign.library_kinds import register_library_kinds
from campaign.models import Campaign, Figure
from campaign.searchable import register_searchable
from campaign.seats.models import Seat
from campaign.slots import fill_slot, fills_slot
from campaign.tables import export_tables
from characters.combat.models import Attack, Opponent
from characters.combat.weapons import Weapon
from characters.effects.rules import Effect, Kind
from characters.games.solar_blades import favourites, pages, power_library
from characters.games.solar_blades.companions import CompanionTest, SolarCompanions
from characters.games.solar_blades.forms import sheets as forms
from characters.games.solar_blades.house_rules import history
from characters.games.solar_blades.house_rules import services as house_rules
from characters.games.solar_blades.house_rules.packing import SolarRules
from characters.games.solar_blades.models import Hero, LevelUp, LibraryPower, Power, Settings, TableRules, Talent
from characters.games.solar_blades.operations import EndPeriod
from characters.games.solar_blades.rules.effects import TESTS
from characters.games.solar_blades.services import (
    attribute_tests,
    consequences,
    heroes,
    levels,
    opponents,
    powers,
    shields,
    small_rolls,
    table_attacks,
    trained,
)
from characters.games.solar_blades.ships.models import Vessel
from characters.games.solar_blades.tactics import SolarTactics
from characters.gear.forms import SHARED_HOLDINGS
from characters.gear.models import Item
from characters.ledger.book import Book
from characters.ledger.kinds import with_lines
from characters.ledger.models import Change
from characters.ledger.writing import Edit, ask
from characters.library.editors import register_editor
from characters.library.packed_rules import PACKED_RULES
from characters.library.search import searchable_library
from characters.rulebook import Favourite, HoldingKind, Period
from characters.training.ratings import AbilityList
from characters.training.rulebook import TrainingRulebook
from characters.training.services.skills import scores_changed
from rolls.dice_source import Throw
from rolls.kinds import register_roll_kinds


class SolarBlades(TrainingRulebook):
    slug = "solar_blades"
    position = 1
    title = "Solar Blades & Cosmic Spells"
    short_title = "Solar Blades"
    master = "Overlord"
    adventure = "adventure"
    rank = "HD"
    rank_headings = ("Hit Dice", "Hit Die")
    has_paired_dice = True
    options = {"ability_xp": "Ability XP: a house rule for learning abilities and weapons"}

    settings_model = Settings
    sheet_model = Hero
    edit_form = forms.HeroForm
    holding_kinds = SHARED_HOLDINGS | {
        "item": HoldingKind("item", Item, forms.GearForm),
        "talent": HoldingKind("Special Ability", Talent, forms.TalentForm),
        "power": HoldingKind("power", Power, forms.PowerForm),
    }
    attack_targets = [forms.ATTRIBUTES[1], forms.ATTRIBUTES[0], *forms.ATTRIBUTES[2:]]
    tactics = SolarTactics()
    companions = SolarCompanions()
    money_stat = "credit_points"
    usual_load = 1
    opponents_wear_armour = True
    attack_dice = "d20"
    has_criticals = True
    effect_kinds = tuple(Kind)
    volley_actions = "solar_blades/cards/shield.html"
    score_columns = {"PHY": "physique", "AGI": "agility", "INT": "intellect", "WIL": "willpower"}

    def training_settings(self, options: set[str]) -> dict[str, Any]:
        return {"enabled": "ability_xp" in options, "starts_at_half": True}

    def set_up(self, act: Act, options: set[str]) -> None:
        super().set_up(act, options)
        Settings.objects.create(campaign=act.campaign)

    def settings_forms(self, campaign: Campaign, data: Any = None) -> list[ModelForm]:
        return [forms.SettingsForm(data, instance=campaign.solar_blades), *super().settings_forms(campaign, data)]

    def page_context(self, page: str, seat: Seat, sheet: Hero) -> dict[str, Any]:
        return {"sheet": pages.sheet, "gear": pages.gear, "progress": pages.progress}[page](seat, sheet)

    def favourites(self, sheet: Hero, shown: Mapping[str, Any]) -> list[Favourite]:
        return favourites.favourites(sheet, shown)

    def edit(self, act: Act, sheet: Hero, values: dict[str, Any], text: str) -> Entry:
        entry = heroes.edit(act, sheet, values, text)
        scores_changed(act, sheet, entry)
        return entry

    def opponent_attack(self, act: Act, attack: Attack, target: Hero, mode: str, throw: Throw) -> Entry:
        # A ship's weapon has its sort there.
        against = attack.against if attack.against in dict(self.attack_targets) else self.attack_targets[0][0]
        foe = attack.opponent
        facts = {"weapon": attack.name, "damage": attack.damage}
        return opponents.roll_against(act, attack.name, foe.rank, target, against, mode, throw, foe, **facts)

    def weapons(self, sheet: Hero) -> list[Weapon]:
        return table_attacks.weapons(sheet)

    def character_attack(self, act: Act, sheet: Hero, code: str, target: Opponent, mode: str, throw: Throw) -> Entry:
        return table_attacks.attack(act, sheet, code, target, mode, throw)

    def rapid_fire(
        self, act: Act, sheet: Hero, code: str, target: Opponent, mode: str, throw: Throw, shots: int
    ) -> None:
        table_attacks.attack(act, sheet, code, target, mode, throw, shots)

    def effect_tests(self, campaign: Campaign) -> dict[str, str]:
        listed = {code: each.name for code, each in AbilityList(campaign).definitions.items()}
        return {each: each.capitalize() for each in TESTS} | listed

    def defending_effects(self, targets: Sequence[Figure]) -> list[Effect]:
        return opponents.defending_effects(targets)

    def period_edits(self, sheet: Hero, period: Period) -> list[Edit]:
        return [*super().period_edits(sheet, period), ask(sheet, EndPeriod(period.value))]

    def replayed(self, act: Act, book: Book, correction: Entry, lines: list[Change]) -> None:
        if any(line.stat == "level" and line.delta < 0 for line in lines):
            heroes.require_levels_kept(book.sheet, book.sheet.level)
        super().replayed(act, book, correction, lines)

    def explain(self, row: Any, stat: str) -> list[str]:
        if isinstance(row, Vessel):
            return row.explain(stat)
        return pages.explain_progress(row) if isinstance(row, Hero) and stat == "adventures" else []

    def audit(self, campaign: Campaign) -> Iterator[str]:
        return chain(super().audit(campaign), levels.audit(campaign), house_rules.audit(campaign))


register_game(SolarBlades())

export_tables(Settings, Hero, LevelUp, Talent, Power, TableRules, LibraryPower, game=SolarBlades.slug)
fill_slot("arrival_warnings", "solar_blades/house_rules/arrival.html")
fills_slot("holding_sources")(power_library.pick_button)
PACKED_RULES.add(SolarBlades.slug, SolarRules())
entries_corrected.connect(house_rules.require_same_rules)
register_library_kinds(power_library.POWERS)
register_searchable(searchable_library(power_library.POWERS, "Library powers", "note"))
register_editor(power_library.POWERS, power_library.LibraryPowerForm, power_library.SPREADSHEET)
register_entry_kinds(
    with_lines(
        "level_up",
        template="solar_blades/cards/level_up.html",
        facts=levels.LevelUpFacts,
        extended_by=LevelUp,
        may_undo=by_master,
        revert=levels.level_up_corrected,
        apply=levels.level_up_corrected,
    ),
    EntryKind(
        history.KIND,
        template="solar_blades/house_rules/card.html",
        facts=history.ChangeFacts,
        same_for_bystanders=True,
        may_undo=by_master,
        revert=house_rules.change_corrected,
        apply=house_rules.change_corrected,
    ),
    # An Undo as version 1.0.0 stored it.
    with_lines("level_undone", may_undo=by_master),
    game=SolarBlades.slug,
)
register_roll_kinds(
    attribute_tests.AttributeTest,
    attribute_tests.AttackTest,
    attribute_tests.SanityTest,
    opponents.OpposedRoll,
    opponents.UnopposedRoll,
    CompanionTest,
    consequences.Rounds,
    shields.ShieldTest,
    powers.PowerTest,
    powers.Backlash,
    small_rolls.LuckRoll,
    small_rolls.CreditRoll,
    small_rolls.DurabilityRoll,
    small_rolls.RecoveryRoll,
    small_rolls.SanityLoss,
    levels.ImprovementRoll,
    trained.AbilityTest,
    trained.WeaponTest,
    game=SolarBlades.slug,
)
