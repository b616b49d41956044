from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.forms import ModelForm

from campaign.acts import Act
from campaign.models import Campaign, Entry
from characters.rulebook import Period, Rulebook
from characters.training.forms.lists import SettingsForm
from characters.training.models import Award, Settings, Skill
from characters.training.ratings import AbilityList
from characters.training.services import lists, skills, weapons, xp


class TrainingRulebook(Rulebook):
    """A game with Ability XP. One that overrides these hooks calls them too."""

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
        skills.enrol(act, AbilityList(act.campaign), [sheet])

    def period_ended(self, act: Act, period: Period, about: Entry) -> None:
        if period == Period.ADVENTURE:
            weapons.stow_extras(act, about)

    def entry_undone(self, act: Act, sheet: Any, undoing: Entry) -> None:
        skills.scores_changed(act, sheet, undoing)

    def audit(self, campaign: Campaign) -> Iterator[str]:
        counting = defaultdict(list)
        for award in Award.objects.filter(skill__ability__campaign=campaign).order_by("position"):
            if award.counts:
                counting[award.skill_id].append(award)
        for skill in Skill.objects.filter(ability__campaign=campaign):
            if (replayed := xp.replay(skill, counting[skill.pk])) != (skill.rating, skill.xp):
                yield (
                    f"{skill.figure}: {skill} is {skill.rating} with {skill.xp} XP on the sheet, "
                    f"and its awards give {replayed[0]} with {replayed[1]} XP"
                )
