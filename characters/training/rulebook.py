from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.forms import ModelForm

from campaign.acts import Act
from campaign.feed.models import Entry
from campaign.models import Campaign
from characters.adventures.services import periods
from characters.gear.models import Holding
from characters.ledger.book import Book
from characters.ledger.models import Change
from characters.ledger.writing import Edit, ask
from characters.rulebook import Period, Rulebook
from characters.training.forms.lists import SettingsForm
from characters.training.models import Award, Settings, Skill
from characters.training.operations import Stow, follow_formulas
from characters.training.services import grants, lists, skills, weapons


class TrainingRulebook(Rulebook):
    """A game with Ability XP. One that overrides these hooks calls them too."""

    page_joins: tuple[str, ...] = ("campaign__training", "campaign__running_session__adventure")

    @property
    def holding_models(self) -> list[type[Holding]]:
        return [Skill, *super().holding_models]

    @cached_property
    def page_sheets(self) -> QuerySet[Any]:
        return weapons.with_packing(super().page_sheets)

    def training_settings(self, options: set[str]) -> dict[str, Any]:
        """Where a new campaign's settings differ from the defaults."""
        return {}

    def set_up(self, act: Act, options: set[str]) -> None:
        super().set_up(act, options)
        Settings.objects.create(campaign=act.campaign, **self.training_settings(options))
        lists.start_list(act.campaign, self.default_abilities)

    def settings_forms(self, campaign: Campaign, data: Any = None) -> list[ModelForm]:
        return [SettingsForm(data, instance=Settings.objects.get(campaign=campaign))]

    def sheet_opened(self, act: Act, sheet: Any) -> None:
        periods.mark(act, skills.enrol(act, [sheet]), None)

    def period_edits(self, sheet: Any, period: Period) -> list[Edit]:
        if period != Period.ADVENTURE:
            return []
        return [ask(sheet, Stow(Settings.objects.get(campaign=sheet.campaign_id).weapons_carried))]

    def derive(self, book: Book) -> None:
        feeds_formulas = book.touched & {*self.score_columns.values(), "typed_potential"}
        if feeds_formulas and self.needed_abilities and isinstance(book.sheet, self.sheet_model):
            follow_formulas(book)

    def replayed(self, act: Act, book: Book, correction: Entry, lines: list[Change]) -> None:
        if isinstance(book.sheet, self.sheet_model):
            skills.note_starts(book)
            skills.scores_changed(act, book.sheet, correction, lines)
            grants.replayed(act, book, correction, lines)

    def audit(self, campaign: Campaign) -> Iterator[str]:
        awards = Award.objects.filter(skill__ability__campaign=campaign).select_related("grant", "skill__figure")
        for award in awards.iterator():
            if award.counts != bool(award.grant and not award.grant.struck):
                yield f"{award.skill.figure}: {award} disagrees with the ledger"
