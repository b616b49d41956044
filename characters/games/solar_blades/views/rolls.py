from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse

from campaign.decorators import action, master_action, master_page, page
from campaign.feed.models import Entry
from campaign.seats.models import Seat
from campaign.shortcuts import done, form_view, posted, rolled, valid
from campaign.templatetags.starledger import percent
from characters.adventures.services.sessions import party
from characters.effects.lookup import bearing_on
from characters.games.solar_blades.forms import rolls as forms
from characters.games.solar_blades.models import Power, Talent
from characters.games.solar_blades.rules.d20 import chance
from characters.games.solar_blades.rules.effects import POWERS, terms_with
from characters.games.solar_blades.services import abilities, attribute_tests, opponents, powers, small_rolls
from characters.gear.models import Item
from characters.lookups import holding_for, sheet_for
from characters.table import panels
from rolls.dice_source import Throw
from rolls.forms import FacesForm, ThrowForm, offer_effects, without_real_dice
from rolls.requests.views import request_answered
from rolls.views import roll_entry

Form = TypeVar("Form", bound=ThrowForm)


def _throw(request: HttpRequest) -> Throw:
    form = ThrowForm(request.POST)
    valid(form)
    return form.throw()


def _dialog(
    request: HttpRequest, seat: Seat, form: Form, roll: Callable[[Form], Entry], **context: Any
) -> HttpResponse:
    without_real_dice(form, seat.campaign)
    return form_view(
        request, form, lambda form: rolled(request, seat, roll(form)), button="Roll", rolls=True, **context
    )


@action
def test(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    hero, form = sheet_for(seat, key), forms.TestForm(request.POST)
    data, how = valid(form), form.circumstances()
    if asked := request_answered(request, hero):
        dice = data["faces"], data["audience"], data["left_out"]
        return rolled(request, seat, attribute_tests.answer_as(seat, asked, hero, how, *dice))
    return rolled(request, seat, attribute_tests.test_attribute(seat, hero, data["attribute"], how, form.throw()))


@action
def attack(request: HttpRequest, seat: Seat, key: str, weapon_key: str = "") -> HttpResponse:
    hero, form = sheet_for(seat, key), forms.AttackForm(request.POST, panels.targets_for(seat))
    weapon = holding_for(seat, weapon_key, Item) if weapon_key else None
    target = valid(form)["target"]
    return rolled(request, seat, attribute_tests.attack(seat, hero, weapon, target, form.circumstances(), form.throw()))


@page
def sanity(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    hero = sheet_for(seat, key)

    def roll(form: forms.SanityForm) -> Entry:
        data = form.cleaned_data
        how = attribute_tests.Circumstances(data["difficulty"], data["mode"])
        return attribute_tests.test_sanity(seat, hero, data["horror"], how, form.throw())

    intro = f"A Willpower test against {hero.willpower}. Failing it costs Sanity."
    form = forms.SanityForm(posted(request))
    offer_effects(form, bearing_on([hero], [], ["Willpower"]))
    return _dialog(request, seat, form, roll, title="Sanity test", intro=intro)


@page
def credits(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    hero = sheet_for(seat, key)

    def roll(form: forms.CreditForm) -> Entry:
        data = form.cleaned_data
        return small_rolls.roll_credits(seat, hero, data["modifier"], data["purchase"], form.throw())

    intro = f"A purchase succeeds when d6 + modifier is at most your Credits, {hero.credits}."
    return _dialog(request, seat, forms.CreditForm(posted(request)), roll, title="Credit Roll", intro=intro)


@page
def cast(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    power = holding_for(seat, key, Power)
    hero = sheet_for(seat, power.figure.key)

    def roll(form: forms.CastForm) -> Entry:
        return powers.cast(seat, power, form.cleaned_data["power_level"], form.cleaned_data["mode"], form.throw())

    bearing = bearing_on([hero], [], ["Willpower", POWERS])
    basis = "with all conditions" if bearing else "on a plain die"
    terms = {level: terms_with(hero.willpower, level, "plain", bearing) for level in range(20)}
    chances = {level: f"{percent(float(chance(*each)))} {basis}" for level, each in terms.items()}
    form = forms.CastForm(posted(request), hero, chances)
    offer_effects(form, bearing)
    return _dialog(
        request,
        seat,
        form,
        roll,
        title=power.name,
        intro=power.note,
    )


@master_page
def opponent_roll(request: HttpRequest, seat: Seat) -> HttpResponse:
    def roll(form: forms.OpponentRollForm) -> Entry:
        data, opponent = form.cleaned_data, form.cleaned_data["opponent"]
        who = (opponent.name, opponent.rank) if opponent else (data["name"] or "An opponent", data["hit_dice"])
        if data["target"]:
            return opponents.roll_against(
                seat, *who, data["target"], data["attribute"], data["mode"], form.throw(), opponent
            )
        return opponents.roll_alone(seat, *who, data["difficulty"], data["mode"], form.throw(), opponent)

    form = forms.OpponentRollForm(posted(request), seat.campaign)
    heroes = list(party(seat.campaign))
    offer_effects(form, bearing_on(panels.opponents_for(seat), heroes, []) + opponents.defending_effects(heroes))
    return _dialog(request, seat, form, roll, title="An opponent rolls", compact=True)


@master_action
def ask(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = forms.SolarAskForm(request.POST, seat.campaign)
    valid(form)
    return rolled(request, seat, attribute_tests.ask(seat, **form.arguments()))


@action
def luck(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    return rolled(request, seat, small_rolls.roll_luck(seat, sheet_for(seat, key), _throw(request)))


@action
def recovery(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    return rolled(request, seat, small_rolls.roll_recovery(seat, sheet_for(seat, key), _throw(request)))


@action
def durability(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    return rolled(request, seat, small_rolls.roll_durability(seat, holding_for(seat, key, Item), _throw(request)))


@action
def use_ability(request: HttpRequest, seat: Seat, key: str, code: str) -> HttpResponse:
    return rolled(request, seat, abilities.use_ability(seat, sheet_for(seat, key), code, _throw(request)))


@action
def use_talent(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    abilities.use_talent(seat, holding_for(seat, key, Talent))
    return done(request)


@action
def invoke_complication(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    abilities.invoke_complication(seat, sheet_for(seat, key))
    return done(request)


@action
def lose_one(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    small_rolls.lose_one(seat, roll_entry(seat, key))
    return done(request)


@action
def lose_power(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    powers.lose_for_the_day(seat, roll_entry(seat, key))
    return done(request)


def _following(request: HttpRequest, seat: Seat, key: str, roll: Callable[..., Entry], title: str) -> HttpResponse:
    """The card's button posts here; the dialog is for real dice."""
    entry = roll_entry(seat, key)
    return form_view(
        request,
        FacesForm(posted(request)),
        lambda form: rolled(request, seat, roll(seat, entry, **form.cleaned_data)),
        title=title,
        button="Roll",
    )


@page
def backlash(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    return _following(request, seat, key, powers.take_backlash, "Backlash")


@page
def sanity_loss(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    return _following(request, seat, key, small_rolls.roll_sanity_loss, "Sanity loss")
