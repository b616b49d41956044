from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.decorators import page
from campaign.seats.models import Seat
from starledger.search.finding import Search, sources_for
from starledger.search.words import terms_of

MAX_QUERY, MAX_TERMS, MAX_PAGE = 200, 12, 50
PER_GROUP, PER_PAGE = 5, 30


class SearchForm(forms.Form):
    q = forms.CharField(
        required=False,
        max_length=MAX_QUERY,
        error_messages={"max_length": f"Search for at most {MAX_QUERY} characters."},
    )
    only = forms.CharField(required=False)
    page = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=MAX_PAGE,
        error_messages={"max_value": f"A search shows at most {MAX_PAGE} pages. Add a word to narrow it."},
    )

    def clean_q(self) -> str:
        if len(terms_of(self.cleaned_data["q"])) > MAX_TERMS:
            raise forms.ValidationError(f"Search for at most {MAX_TERMS} words.")
        return self.cleaned_data["q"]


@page
def search(request: HttpRequest, seat: Seat) -> HttpResponse:
    form, sources = SearchForm(request.GET), sources_for(seat)
    context = {"title": "Search", "query": request.GET.get("q", ""), "max_query": MAX_QUERY, "sources": sources}
    if not form.is_valid():
        context["errors"] = [error for errors in form.errors.values() for error in errors]
    elif terms := terms_of(form.cleaned_data["q"]):
        if only := [source for source in sources if source.slug == form.cleaned_data["only"]]:
            number = form.cleaned_data["page"] or 1
            groups = Search(seat, terms).groups(only, PER_PAGE, skip=(number - 1) * PER_PAGE)
            context |= {"groups": groups, "only": only[0], "next_page": number + 1}
        else:
            context["groups"] = Search(seat, terms).groups(sources, PER_GROUP)
    return render(request, "search/search.html", context)
