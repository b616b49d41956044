"""A character's ratings. Only what was learned is stored: the rest is worked out from the scores on each read."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import F

from campaign.exceptions import Refused
from campaign.models import Campaign
from campaign.text import fold
from characters.rulebook import rulebook
from characters.sheets.models import Character
from characters.training.formulas import formula_set
from characters.training.models import Ability, Settings, Skill
from characters.training.rules import BARE_HANDS, Definition, Kind, rating_in_play


@dataclass
class Rating:
    """One line of the campaign's list, as it stands for one character."""

    definition: Definition
    potential: int
    skill: Skill | None
    """None for what everyone has. Unsaved for an ability that is only being previewed."""
    xp_per_step: int
    odds: dict[str, str] = field(default_factory=dict)
    """For the button that rolls it; the game fills it in."""

    def __post_init__(self) -> None:
        definition, skill = self.definition, self.skill
        self.code, self.name, self.damage = definition.code, definition.name, definition.damage
        self.kind = definition.kind
        self.is_weapon = self.kind == Kind.WEAPON
        self.is_original = bool(skill and skill.original)
        self.is_learned = bool(skill and not skill.original)
        self.value = rating_in_play(skill.rating, self.potential) if skill and self.is_learned else self.potential
        self.xp = skill.xp if skill else 0
        self.at_potential = self.value >= self.potential
        self.can_attack = self.is_weapon and (self.code == BARE_HANDS or bool(skill and skill.place))

    def __str__(self) -> str:
        return self.name

    @property
    def reads(self) -> str:
        return f"{self.value} of {self.potential}" if self.is_learned else str(self.value)


Ratings = dict[str, Rating]


class AbilityList:
    """A campaign's list as it is stored, or as `definitions` would make it."""

    def __init__(
        self, campaign: Campaign, definitions: Sequence[Definition] | None = None, settings: Settings | None = None
    ) -> None:
        self.campaign, self.game = campaign, rulebook(campaign)
        self.settings = settings or Settings.objects.select_related("campaign").get(campaign=campaign)
        if definitions is None:
            definitions = [each.definition for each in Ability.objects.filter(campaign=campaign, listed=True)]
        self.definitions = {each.code: each for each in definitions}
        formulas = tuple((each.code, each.formula) for each in definitions)
        self.formulas = formula_set(formulas, tuple(self.game.score_columns))

    @property
    def in_use(self) -> bool:
        return self.settings.in_use

    def of_kind(self, *kinds: Kind) -> list[Definition]:
        return sorted(
            (each for each in self.definitions.values() if each.kind in kinds), key=lambda each: fold(each.name)
        )

    @property
    def checked(self) -> list[Definition]:
        """What a game master asks for by name."""
        return self.of_kind(Kind.COMMON, Kind.OPTIONAL)

    def scores_of(self, sheet: Character) -> dict[str, int]:
        return {code: getattr(sheet, column) for code, column in self.game.score_columns.items()}

    def values(self, scores: Mapping[str, int], skills: Mapping[str, Skill], *, strict: bool = False) -> dict[str, int]:
        """The scores and every formula's result, by code. A potential typed by hand stands in for its formula."""
        typed = {
            code: skill.typed_potential
            for code, skill in skills.items()
            if skill.typed_potential and code in self.definitions and self.definitions[code].kind.trainable
        }
        return self.formulas.ratings({**scores, **typed}, strict=strict)

    def rate(self, scores: Mapping[str, int], skills: Mapping[str, Skill], *, strict: bool = False) -> Ratings:
        values, ratings = self.values(scores, skills, strict=strict), {}
        for code, definition in self.definitions.items():
            skill = None
            if definition.kind.trainable:
                skill = skills.get(code) or Skill(rating=self.settings.start_for(values[code]))
            ratings[code] = Rating(definition, values[code], skill, self.settings.xp_per_step)
        return ratings

    def ratings(self, sheet: Character) -> Ratings:
        return self.rate(self.scores_of(sheet), skills_of([sheet])[sheet.pk])

    def require(self, code: str) -> None:
        if code not in self.definitions or not self.in_use:
            raise Refused("That is no longer on this campaign's list of abilities and weapons.")

    def rating(self, sheet: Character, code: str) -> Rating:
        self.require(code)
        return self.ratings(sheet)[code]


def list_and_ratings(sheet: Character) -> tuple[AbilityList, Ratings]:
    """For a sheet's page, which has read the settings and the holdings already."""
    rows = {each.pk: each for each in Ability.objects.filter(campaign=sheet.campaign_id, listed=True)}
    abilities = AbilityList(sheet.campaign, [each.definition for each in rows.values()], sheet.campaign.training)
    skills = {rows[each.ability_id].code: each for each in sheet.held[Skill] if each.ability_id in rows}
    return abilities, abilities.rate(abilities.scores_of(sheet), skills)


def skills_of(sheets: Iterable[Any]) -> dict[int, dict[str, Skill]]:
    """By character and code, in one query."""
    found: dict[int, dict[str, Skill]] = defaultdict(dict)
    by_id = {sheet.pk: sheet for sheet in sheets}
    for skill in Skill.objects.filter(figure__in=by_id).annotate(code=F("ability__code")):
        skill.figure = by_id[skill.figure_id]
        found[skill.figure_id][skill.code] = skill
    return found


def differences(before: Ratings, after: Ratings) -> tuple[list[str], list[str]]:
    """In words: the ratings that changed, and then the learned ones, whose potentials did."""
    changed: tuple[list[str], list[str]] = ([], [])
    for code, now in after.items():
        if code in before and before[code].reads != now.reads:
            changed[now.is_learned].append(f"{now} {before[code].reads} → {now.reads}")
    return changed


def portable(ratings: Ratings) -> list[Rating]:
    return sorted((each for each in ratings.values() if each.is_weapon and each.code != BARE_HANDS), key=fold)


def ratings_of(campaign: Campaign, sheets: Sequence[Character]) -> dict[int, Ratings]:
    """By character, in three queries. Empty if the campaign does not use its list."""
    abilities = AbilityList(campaign)
    if not abilities.in_use:
        return {}
    skills = skills_of(sheets)
    return {sheet.pk: abilities.rate(abilities.scores_of(sheet), skills[sheet.pk]) for sheet in sheets}
