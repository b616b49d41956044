from django.contrib import auth
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.accounts import services
from campaign.accounts.forms import CredentialsForm, SignInForm
from campaign.accounts.links import Purpose, make_link
from campaign.accounts.models import User
from campaign.accounts.sessions import BACKEND
from campaign.addresses import shared_link
from campaign.decorators import signed_in_user
from campaign.exceptions import NotAllowed, Refused
from campaign.live.connections import disconnect
from campaign.live.models import Connection
from campaign.seats.moved_seats import remember_password_proved
from campaign.shortcuts import done, form_view, posted


class SignInView(LoginView):
    template_name = "accounts/sign_in.html"
    authentication_form = SignInForm

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_valid(form)
        remember_password_proved(self.request)
        return response


sign_in = SignInView.as_view()


def start_session(request: HttpRequest, user: User) -> None:
    if request.user != user:
        _end_streams(request)
        auth.login(request, user, backend=BACKEND)


def _end_streams(request: HttpRequest) -> None:
    disconnect(Connection.objects.filter(session_key=request.session.session_key or ""))


@login_not_required
@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    _end_streams(request)
    auth.logout(request)
    return done(request, reverse("sign_in"))


def account(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    # Whoever came in by `starledger signin` has presumably forgotten the password.
    ask_current = user.has_usable_password() and not request.session.get("recovered")

    def save(form: CredentialsForm) -> None:
        data = form.cleaned_data
        if ask_current and not auth.authenticate(request, username=user.username, password=data["current_password"]):
            raise Refused("That is not your current password.")
        services.set_credentials(user, data["username"], data["password"])
        auth.update_session_auth_hash(request, user)
        request.session.pop("recovered", None)

    form = CredentialsForm(posted(request), user, ask_current=ask_current)
    return form_view(request, form, save, template="accounts/account.html", then=f"{request.path}?saved")


@require_POST
def device_link(request: HttpRequest) -> HttpResponse:
    path = make_link(Purpose.DEVICE, user=signed_in_user(request))
    intro = "It signs your other device in as you. It works once, for 15 minutes. Give it to nobody else."
    return show_link(request, path, "Your second device", intro)


def show_link(request: HttpRequest, path: str, title: str, intro: str) -> HttpResponse:
    context = {**shared_link(request, path), "title": title, "intro": intro}
    return render(request, "accounts/new_link.html", context)


def server_accounts(request: HttpRequest) -> HttpResponse:
    if not signed_in_user(request).is_owner:
        raise NotAllowed("Only the server's owner can do that.")
    others = User.objects.filter(is_owner=False, username__isnull=False).order_by("username")
    if request.method == "POST":
        other = get_object_or_404(others, key=request.POST.get("user"))
        other.may_create_campaigns = request.POST.get("allow") == "yes"
        other.save(update_fields=["may_create_campaigns"])
        return done(request, request.path)
    return render(request, "accounts/server.html", {"accounts": others})
