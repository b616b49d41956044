"""Long lists in numbered pages. The number is in the address, so a live update keeps the page."""

from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest


@dataclass(frozen=True)
class PageLink:
    label: str
    url: str = ""
    """Empty for the gap between two runs of numbers."""
    is_current: bool = False


@dataclass(frozen=True)
class Pager:
    page: "Page[Any]"
    links: list[PageLink]
    """For `templates/pager.html`. Empty if everything fits on one page."""


def paginate(request: HttpRequest, rows: Any, per_page: int, parameter: str) -> Pager:
    """Each list has a `parameter` of its own, and its links leave the others where they are."""
    paginator = Paginator(rows, per_page)
    page = paginator.get_page(request.GET.get(parameter))
    if not page.has_other_pages():
        return Pager(page, [])
    links, query = [], request.GET.copy()
    for number in paginator.get_elided_page_range(page.number, on_each_side=2, on_ends=1):
        if isinstance(number, int):
            query[parameter] = str(number)
            links.append(PageLink(str(number), f"?{query.urlencode()}", number == page.number))
        else:
            links.append(PageLink(str(number)))
    return Pager(page, links)
