from collections.abc import Iterator
from itertools import chain
from typing import Any

from django.forms import ModelForm

from campaign.acts import Act
from campaign.feed.kinds import EntryKind, register_entry_kind
from campaign.games import register_game
from campaign.models import Campaign, Entry, Seat, User
from characters.forms.holdings import SHARED_HOLDINGS
from characters.games.lightraiders import demo, pages, rules
from characters.games.lightraiders.forms import sheets as forms
from characters.games.lightraiders.models import COLUMNS, Raider, Settings, WordRune
from characters.games.lightraiders.services import checks, combat, maturity, raiders
from characters.ledger.reading import load_changes
from characters.ledger.undoing import master_may_undo, may_undo_slip, undo_slip
from characters.models import Attack
from characters.rulebook import HoldingKind, Period
from characters.training.rulebook import TrainingRulebook
from characters.training.rules import Kind
from rolls.kinds import register_roll_kind
from rolls.throwing import Throw


class Lightraiders(TrainingRulebook):
    slug = "lightraiders"
    title = short_title = "Lightraiders"
    master = "Adventure Master"
    adventure = "mission"
    rank = "Battle Ability"
    difficulty = "DL"
    vitality = "Physical Vitality"

    opponent_dice = ("d10", "d8")
    sheet_model = Raider
    edit_form = forms.RaiderForm
    holding_kinds = SHARED_HOLDINGS | {"wordrune": HoldingKind("WordRune", WordRune, forms.WordRuneForm)}

    score_columns = COLUMNS
    ability_kinds = tuple(Kind)
    default_abilities = rules.DEFAULT_RATINGS
    needed_abilities = frozenset({raiders.VITALITY, combat.SHIELD})

    def set_up(self, act: Act, options: set[str]) -> None:
        super().set_up(act, options)
        Settings.objects.create(campaign=act.campaign)

    def settings_forms(self, campaign: Campaign, data: Any = None) -> list[ModelForm]:
        return [forms.SettingsForm(data, instance=campaign.lightraiders), *super().settings_forms(campaign, data)]

    def settings_changed(self, act: Act) -> None:
        maturity.apply_rates(act)
        checks.judge_the_waiting(act)

    def fill_demo(self, owner: User) -> Campaign:
        return demo.fill(owner)

    def page_context(self, page: str, seat: Seat, sheet: Raider) -> dict[str, Any]:
        return {} if page == "gear" else {"sheet": pages.sheet, "progress": pages.progress}[page](seat, sheet)

    def edit(self, act: Act, sheet: Raider, values: dict[str, Any], text: str) -> Entry:
        return raiders.edit(act, sheet, values, text)

    def derived_stats(self, sheet: Raider, ratings: dict[str, int]) -> dict[str, int]:
        return raiders.vitality_for(sheet, ratings)

    def opponent_attack(self, act: Act, attack: Attack, target: Raider, mode: str, throw: Throw) -> Entry:
        return combat.enemy_attack(act, attack, target, throw)

    def period_ended(self, act: Act, period: Period, about: Entry) -> None:
        super().period_ended(act, period, about)
        if period.covers(Period.DAY):
            raiders.ready_runes(act, about)

    def audit(self, campaign: Campaign) -> Iterator[str]:
        return chain(super().audit(campaign), raiders.audit(campaign))


register_game(Lightraiders())

LINES = "characters/cards/ledger.html"

for entry_kind in (
    EntryKind("maturity", LINES, load=load_changes, may_undo=master_may_undo, undo=maturity.undo),
    EntryKind(
        "maturity_undone", LINES, load=load_changes, may_undo=master_may_undo, undo=maturity.redo, undo_label="Redo"
    ),
    EntryKind("recital", "lightraiders/cards/recital.html", load=load_changes, may_undo=may_undo_slip, undo=undo_slip),
    EntryKind("grid_change", "feed/notice.html", may_undo=master_may_undo, undo=checks.undo_grid_change),
):
    register_entry_kind(entry_kind)

for kind in (checks.Check, combat.WeaponAttack, combat.Defence, combat.EnemyAttack):
    register_roll_kind(kind())
