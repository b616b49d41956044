"""For the Rules page: what a table sets for itself, whose rule each is now, and where it changes."""

from campaign.models import Campaign
from characters.rulebook import rulebook
from characters.training.forms.lists import SettingsForm as TrainingForm
from characters.training.models import Settings as TrainingSettings
from characters.training.ratings import AbilityList

XP_NUMBERS = [name for name in TrainingForm.Meta.fields if name != "enabled"]


def _whose(is_own: object) -> str:
    return "table" if is_own else "ruling"


def table_settings(campaign: Campaign) -> list[tuple[str, str, str, str]]:
    settings, training = campaign.lightraiders, campaign.training
    usual = {each.code: each for each in rulebook(campaign).default_abilities}
    present = AbilityList(campaign).definitions
    changed = sum(usual.get(code) != present.get(code) for code in usual.keys() | present.keys())
    formulas = f"{changed} added, changed or removed" if changed else "From fans, not checked against the book"
    grid = "Our house grid" if settings.house_grid else "Typed in from your book"
    rate = f"{settings.units_per_point} units for a point" if settings.units_per_point else "Scores are raised by hand"
    own_xp = any(getattr(training, name) != getattr(TrainingSettings(), name) for name in XP_NUMBERS)
    xp = f"{training.xp_per_step} XP for a step" if training.enabled else "Switched off"
    return [
        ("Formulas", formulas, _whose(changed), "ability_list"),
        ("Success Grid", grid, _whose(not settings.house_grid), "lightraiders:grid"),
        ("Maturity", rate, _whose(settings.units_per_point), "settings"),
        ("Ability XP", xp, _whose(own_xp or not training.enabled), "settings"),
    ]
