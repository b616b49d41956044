from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaign.decorators import live, master_action, master_page, page
from campaign.feed.audiences import may_read, readable
from campaign.feed.cards import Card
from campaign.seats.models import Seat
from campaign.shortcuts import done, form_view, live_page, page_number, posted, valid
from characters.ledger.history import PAGE_SIZE
from characters.lookups import sheet_for
from characters.training.forms import skills as forms
from characters.training.models import Award, Skill
from characters.training.ratings import portable, skills_of
from characters.training.services import skills, weapons, xp
from characters.training.views.lists import list_in_use, listed


@page
@live
def rating(request: HttpRequest, seat: Seat, key: str, code: str) -> HttpResponse:
    """The working behind one rating, and its XP ledger."""
    sheet, abilities, number = sheet_for(seat, key), list_in_use(seat), page_number(request)
    listed(abilities, code)
    scores, known = abilities.scores_of(sheet), skills_of([sheet])[sheet.pk]
    ratings, values = abilities.rate(scores, known), abilities.values(scores, known)
    names = {code: sheet.label_of(column) for code, column in abilities.game.score_columns.items()}
    names |= {code: each.name for code, each in ratings.items()}
    lines = _ledger(seat, ratings[code].skill, number)
    context = {
        "sheet": sheet,
        "rating": ratings[code],
        "working": abilities.formulas.working(code, values),
        "inputs": [(each, names[each], values[each]) for each in sorted(abilities.formulas.formulas[code].names)],
        "earns_xp": abilities.settings.enabled,
        "lines": lines[:PAGE_SIZE],
        "next_page": len(lines) > PAGE_SIZE and number + 1,
    }
    return live_page(request, seat, "training/rating.html", context)


def _ledger(seat: Seat, skill: Skill | None, number: int) -> list[tuple[Award, Card | None]]:
    """One award more than a page, newest first, each with its latest card unless that is secret."""
    if skill is None or skill.pk is None:
        return []
    known = skill.awards.filter(Q(grant__isnull=False) | readable(seat, "claim__"))
    awards = known.select_related("grant__author", "grant__figure", "claim__author", "claim__figure")
    page = awards.order_by("-id")[number * PAGE_SIZE : (number + 1) * PAGE_SIZE + 1]
    entries = [(each, each.grant or each.claim) for each in page]
    return [(award, Card(entry, seat) if entry and may_read(seat, entry) else None) for award, entry in entries]


@page
def claim(request: HttpRequest, seat: Seat, key: str, code: str) -> HttpResponse:
    """The game master has nobody to ask, so awards it."""
    sheet, name = sheet_for(seat, key), listed(list_in_use(seat), code).name

    def save(form: forms.ClaimForm) -> None:
        if seat.is_master:
            xp.award(seat, [sheet], code, **form.arguments())
        else:
            xp.claim(seat, sheet, code, **form.arguments())

    verb = "Award" if seat.is_master else "Claim"
    intro = "" if seat.is_master else f"It counts once the {seat.campaign.game.master} approves it."
    form = forms.ClaimForm(posted(request))
    return form_view(request, form, save, title=f"{verb} XP for {name}", intro=intro, button=verb)


@master_page
def award(request: HttpRequest, seat: Seat) -> HttpResponse:
    return form_view(
        request,
        forms.AwardForm(posted(request), list_in_use(seat)),
        lambda form: xp.award(seat, form.cleaned_data["who"], form.cleaned_data["code"], **form.arguments()),
        title="Award XP",
        button="Award",
    )


@master_action
def answer_claims(request: HttpRequest, seat: Seat) -> HttpResponse:
    data = valid(forms.AnswerForm(request.POST))
    claims = Award.objects.filter(skill__ability__campaign=seat.campaign, key__in=data["claims"].split())
    xp.answer_claims(seat, list(claims), data["approve"] == "yes")
    return done(request)


@master_action
def set_counting(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    award = get_object_or_404(Award, skill__ability__campaign=seat.campaign, key=key)
    xp.set_counting(seat, award, request.POST.get("counts") == "yes")
    return done(request)


@master_page
def type_potential(request: HttpRequest, seat: Seat, key: str, code: str) -> HttpResponse:
    sheet = sheet_for(seat, key)
    rating, skill = skills.trainable(list_in_use(seat), sheet, code)
    return form_view(
        request,
        forms.PotentialForm(posted(request), initial={"potential": skill.typed_potential or None}),
        lambda form: skills.type_potential(seat, sheet, code, **form.cleaned_data),
        title=f"{sheet}'s potential in {rating}",
    )


@page
def choose_originals(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    sheet, abilities = sheet_for(seat, key), list_in_use(seat)
    ratings = abilities.ratings(sheet)
    potentials = {code: each.potential for code, each in ratings.items()}
    chosen = [code for code, each in ratings.items() if each.is_original]
    return form_view(
        request,
        forms.OriginalsForm(posted(request), abilities, potentials, chosen),
        lambda form: skills.choose_originals(
            seat, sheet, form.cleaned_data["abilities"] + form.cleaned_data["weapons"]
        ),
        template="training/pick.html",
        title=f"{sheet}'s originals",
        intro="An original always stands at the number shown. The rest must be trained up to theirs.",
    )


@page
def pack(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    sheet, abilities = sheet_for(seat, key), list_in_use(seat)
    return form_view(
        request,
        forms.PackForm(posted(request), portable(abilities.ratings(sheet)), abilities.settings.weapons_carried),
        lambda form: weapons.pack(seat, sheet, form.cleaned_data["weapons"]),
        template="training/pick.html",
        title=f"{sheet}'s weapons",
        intro="The rest stay in the barracks." + (" You can tick more, as an exception." if seat.is_master else ""),
        button="Carry these",
    )


@page
def find(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    sheet = sheet_for(seat, key)
    return form_view(
        request,
        forms.FindForm(posted(request), seat, weapons.findable(seat, sheet, list_in_use(seat).ratings(sheet))),
        lambda form: weapons.find(seat, sheet, **form.cleaned_data),
        title="Found a weapon",
        intro="It can be used at once, on top of those carried. The table is told.",
        button="Take it",
    )
