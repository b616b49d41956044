"""What the adventure's page and the table show of the prep, in a fixed number of queries."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from django import template
from django.db.models import OuterRef, Prefetch, Subquery
from django.template import Context

from campaign.models import Adventure
from characters.encounters.models import MAX_PER_ADVENTURE, Encounter, Gift, Loot, Member, Parcel, Start
from characters.initiative.ordering import method_of

register = template.Library()


@dataclass
class Prep:
    encounters: list[Any]
    parcels: list[Any]
    method: str


def _encounters(adventure: Adventure) -> list[Any]:
    starts = Start.objects.filter(encounter=OuterRef("pk"), entry__struck=False).order_by("-pk")
    rows = Encounter.objects.filter(adventure=adventure, removed=False)
    members = Prefetch("members", Member.objects.select_related("opponent"), "groups")
    return list(rows.annotate(last_start=Subquery(starts.values("entry__key")[:1])).prefetch_related(members))


def _parcels(adventure: Adventure) -> list[Any]:
    gifts = Gift.objects.filter(loot=OuterRef("pk"), entry__struck=False)
    loot = Loot.objects.select_related("gear").annotate(given_to=Subquery(gifts.values("entry__figure__name")[:1]))
    rows = Parcel.objects.filter(adventure=adventure, removed=False)
    parcels: list[Any] = list(rows.prefetch_related(Prefetch("loot", loot, "things")))
    for parcel in parcels:
        parcel.has_more = any(not each.given_to for each in parcel.things)
    return parcels


@register.simple_tag(takes_context=True)
def prep_of(context: Context, adventure: Adventure) -> Prep:
    encounters = _encounters(adventure)
    method = method_of(context["campaign"]).label if encounters else ""
    sheets = [[each.armour_on, *(getattr(each, name) for name in each.stats)] for each in context.get("party") or ()]
    party = sorted(context.get("present") or ()), sheets
    for encounter in encounters:
        # A forecast that has been fetched stays on the page until its name changes.
        foes = [(each.count, vars(each.opponent) | {"_state": None}) for each in encounter.groups]
        encounter.forecast_name = sha256(repr((encounter.key, foes, party, method)).encode()).hexdigest()[:12]
    return Prep(encounters, _parcels(adventure), method)


@register.simple_tag
def removed_from(adventure: Adventure) -> list[tuple[Any, str]]:
    """The newest, each with the name of the address that brings it back."""
    return [
        (row, f"remove_{model._meta.model_name}")
        for model in (Encounter, Parcel)
        for row in model.objects.filter(adventure=adventure, removed=True).reverse()[:MAX_PER_ADVENTURE]
    ]
