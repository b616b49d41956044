"""Which effects bear on a roll, and what the roll keeps of them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any, TypedDict

from django.db.models import F, FilteredRelation, Q, QuerySet

from campaign.models import Figure
from characters.effects.names import sharing_names
from characters.effects.rules import Effect, Kind, wording
from characters.figure_kinds import kind_of
from characters.gear.models import Condition


class EffectFact(TypedDict):
    name: str
    kind: Kind
    amount: int
    left_out: bool


def effects_of(conditions: Iterable[Condition]) -> list[Effect]:
    return [each.as_effect() for each in sharing_names(conditions) if each.effect]


def _effects_by_bearer(figures: Iterable[Figure], rollers: Sequence[Figure]) -> list[tuple[int, Effect]]:
    """Each with its bearer's id."""
    by_id = {each.pk: each for each in figures}
    conditions = Condition.objects.filter(figure__in=by_id, held=1).exclude(effect="")
    borne = [(pk, effect) for pk, each in by_id.items() for effect in kind_of(each).innate_effects(each, rollers)]
    borne += [(each.figure_id, each.as_effect()) for each in sharing_names(conditions)]
    return [(pk, replace(effect, bearer=by_id[pk].name)) for pk, effect in borne]


def bearing_on(
    rollers: Sequence[Figure | None], targets: Sequence[Figure | None], tested: Collection[str] | None
) -> list[Effect]:
    """For a roll made by all of `rollers` together, such as a gunner and a ship. `tested` is None for any test.

    A hidden target's conditions are left alone, as the odds and the card would tell of them.
    """
    own = {each.pk: each for each in rollers if each}
    faced = {each.pk: each for each in targets if each and not each.hidden}
    found = []
    for bearer, effect in _effects_by_bearer((faced | own).values(), [*own.values()]):
        applies = effect.is_for_bearer if bearer in own else effect.is_for_rival(own.values())
        if applies and (tested is None or effect.covers(tested)):
            found.append(effect)
    return found


def kept(effects: Iterable[Effect], left_out: Collection[str]) -> list[Effect]:
    return [each for each in effects if each.key not in left_out]


def facts_of(effects: Iterable[Effect], left_out: Collection[str]) -> list[EffectFact]:
    return [
        EffectFact(name=each.name, kind=Kind(each.kind), amount=each.amount, left_out=each.key in left_out)
        for each in effects
    ]


def lines_of(facts: Iterable[EffectFact]) -> list[str]:
    """For a card."""
    return [
        f"{each['name']}: {'left out' if each['left_out'] else wording(each['kind'], each['amount'])}" for each in facts
    ]


def with_effects(figures: QuerySet[Any], rollers: Sequence[Figure] = ()) -> list[Any]:
    """The figures, each with its `effects` for rolls by these `rollers`. One query reads their conditions too."""
    terms = ("effect", "amount", "side", "tests", "rival", "rival_figure_id")
    columns = {name: F(f"borne__condition__{name}") for name in terms}
    columns |= {name: F(f"borne__{name}") for name in ("name", "key")}
    rows = figures.annotate(borne=FilteredRelation("holdings", condition=Q(holdings__held=1)))
    found: dict[int, Any] = {}
    conditions = []
    for row in rows.annotate(**{f"its_{name}": column for name, column in columns.items()}):
        figure = found.setdefault(row.pk, row)
        if figure is row:
            figure.effects = kind_of(row).innate_effects(row, rollers)
        if row.its_effect:
            conditions.append(Condition(figure_id=row.pk, **{name: getattr(row, f"its_{name}") for name in columns}))
    for each in sharing_names(conditions):
        found[each.figure_id].effects.append(each.as_effect())
    return list(found.values())
