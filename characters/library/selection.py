"""Which of a library's rows a page lists, and which of those were ticked."""

from functools import cached_property
from typing import Any

from django.http import HttpRequest, QueryDict

from campaign.library_kinds import LIBRARY_KINDS, library_kinds
from campaign.models import Campaign
from campaign.paging import paginate
from characters.library.packed_rules import rules_to_pack
from characters.library.searching import Match, search

PER_PAGE = 50


class Selection:
    def __init__(self, campaign: Campaign, data: QueryDict) -> None:
        self.campaign, self.all_kinds = campaign, library_kinds(campaign.game)
        self.kind = next((kind for kind in self.all_kinds if kind.slug == data.get("kind")), None)
        self.kinds = [self.kind] if self.kind else self.all_kinds
        self.query = data.get("q", "")
        self.removed = bool(data.get("removed"))
        self.everything = bool(data.get("all"))
        self.keys = [key for key in data.getlist("pick") if key.isalnum()]
        self.only_rules = data.get("rules") == "only"
        self.with_rules = "rules" in data or not data

    @cached_property
    def rules(self) -> dict[str, Any]:
        return rules_to_pack(self.campaign)

    def chosen_rules(self) -> dict[str, Any]:
        return self.rules if self.with_rules else {}

    @cached_property
    def matches(self) -> list[tuple[Match, str]]:
        """In order, each with the slug of its kind."""
        return sorted(
            (match, kind.slug)
            for kind in self.kinds
            for match in search(kind.rows(self.campaign, removed=self.removed), self.query, kind.searched)
        )

    def chosen(self) -> dict[str, list[int]]:
        """The ids of those that were ticked, by kind. With none ticked, of all that match."""
        found = {}
        for kind in self.kinds:
            if self.keys and not self.everything:
                ticked = kind.rows(self.campaign, removed=self.removed).filter(key__in=self.keys)
                found[kind.slug] = list(ticked.values_list("pk", flat=True))
            else:
                found[kind.slug] = [match.pk for match, slug in self.matches if slug == kind.slug]
        return {slug: ids for slug, ids in found.items() if ids}

    def chosen_rows(self) -> dict[str, list[Any]]:
        if self.only_rules:
            return {}
        return {
            slug: list(LIBRARY_KINDS[slug].model.all_objects.filter(pk__in=ids).order_by("name"))
            for slug, ids in self.chosen().items()
        }

    def page_context(self, request: HttpRequest) -> dict[str, Any]:
        pager = paginate(request, self.matches, PER_PAGE, "page")
        found = {
            kind.slug: kind.model.all_objects.in_bulk([match.pk for match, slug in pager.page if slug == kind.slug])
            for kind in self.kinds
        }
        rows = [(LIBRARY_KINDS[slug], found[slug][match.pk]) for match, slug in pager.page]
        listed = [(kind, row, kind.summary(row, self.campaign.game)) for kind, row in rows]
        return {"selection": self, "pager": pager, "rows": listed}
