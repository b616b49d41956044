from collections.abc import Iterator
from itertools import chain
from typing import Any

from django.forms import ModelForm

from campaign.acts import Act
from campaign.feed.kinds import EntryKind, register_entry_kind
from campaign.games import register_game
from campaign.models import Campaign, Entry, Seat, User
from characters.forms.holdings import SHARED_HOLDINGS
from characters.games.solar_blades import demo, pages
from characters.games.solar_blades.forms import sheets as forms
from characters.games.solar_blades.models import Hero, Power, Settings, Talent
from characters.games.solar_blades.services import (
    abilities,
    attribute_tests,
    heroes,
    levels,
    opponents,
    powers,
    small_rolls,
    trained,
)
from characters.ledger.reading import load_changes
from characters.ledger.undoing import master_may_undo
from characters.models import Attack, Item
from characters.rulebook import HoldingKind, Period
from characters.training.rulebook import TrainingRulebook
from characters.training.services.skills import scores_changed
from rolls.kinds import register_roll_kind
from rolls.throwing import Throw


class SolarBlades(TrainingRulebook):
    slug = "solar_blades"
    title = "Solar Blades & Cosmic Spells"
    short_title = "Solar Blades"
    master = "Overlord"
    adventure = "adventure"
    rank = "HD"
    has_paired_dice = True
    options = {"ability_xp": "Ability XP: a house rule for learning abilities and weapons"}

    sheet_model = Hero
    edit_form = forms.HeroForm
    holding_kinds = SHARED_HOLDINGS | {
        "item": HoldingKind("item", Item, forms.GearForm),
        "talent": HoldingKind("Special Ability", Talent, forms.TalentForm),
        "power": HoldingKind("power", Power, forms.PowerForm),
    }
    attack_targets = [forms.ATTRIBUTES[1], forms.ATTRIBUTES[0], *forms.ATTRIBUTES[2:]]
    opponents_wear_armour = True
    score_columns = {"PHY": "physique", "AGI": "agility", "INT": "intellect", "WIL": "willpower"}

    def training_settings(self, options: set[str]) -> dict[str, Any]:
        return {"enabled": "ability_xp" in options, "starts_at_half": True}

    def set_up(self, act: Act, options: set[str]) -> None:
        super().set_up(act, options)
        Settings.objects.create(campaign=act.campaign)

    def settings_forms(self, campaign: Campaign, data: Any = None) -> list[ModelForm]:
        return [forms.SettingsForm(data, instance=campaign.solar_blades), *super().settings_forms(campaign, data)]

    def fill_demo(self, owner: User) -> Campaign:
        return demo.fill(owner)

    def page_context(self, page: str, seat: Seat, sheet: Hero) -> dict[str, Any]:
        return {"sheet": pages.sheet, "gear": pages.gear, "progress": pages.progress}[page](seat, sheet)

    def edit(self, act: Act, sheet: Hero, values: dict[str, Any], text: str) -> Entry:
        entry = heroes.edit(act, sheet, values, text)
        scores_changed(act, sheet, entry)
        return entry

    def opponent_attack(self, act: Act, attack: Attack, target: Hero, mode: str, throw: Throw) -> Entry:
        foe, against = attack.opponent, attack.against or self.attack_targets[0][0]
        facts = {"weapon": attack.name, "damage": attack.damage}
        return opponents.roll_against(act, attack.name, foe.rank, target, against, mode, throw, foe, **facts)

    def period_ended(self, act: Act, period: Period, about: Entry) -> None:
        super().period_ended(act, period, about)
        abilities.period_ended(act, period, about)

    def entry_undone(self, act: Act, sheet: Hero, undoing: Entry) -> None:
        heroes.require_levels_kept(sheet, sheet.level)
        super().entry_undone(act, sheet, undoing)

    def audit(self, campaign: Campaign) -> Iterator[str]:
        return chain(super().audit(campaign), levels.audit(campaign))


register_game(SolarBlades())

register_entry_kind(
    EntryKind(
        "level_up",
        "solar_blades/cards/level_up.html",
        load=load_changes,
        may_undo=master_may_undo,
        undo=levels.undo_level_up,
    )
)
register_entry_kind(
    EntryKind(
        "level_undone",
        "characters/cards/ledger.html",
        load=load_changes,
        may_undo=master_may_undo,
        undo=levels.restore_level_up,
    )
)

for kind in (
    attribute_tests.AttributeTest,
    attribute_tests.AttackTest,
    attribute_tests.SanityTest,
    opponents.OpposedRoll,
    opponents.UnopposedRoll,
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
):
    register_roll_kind(kind())
