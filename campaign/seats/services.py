"""Joining a campaign, and seats changing hands."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaign.accounts.links import Purpose, make_link, spend
from campaign.accounts.models import OneUseLink, User
from campaign.accounts.services import create_user
from campaign.acts import Act, lock_campaign, master_service, service
from campaign.campaigns.services import reset_invite
from campaign.exceptions import NotAllowed, Refused, TooMany
from campaign.feed.models import Audience, Entry
from campaign.live.connections import disconnect
from campaign.models import Campaign
from campaign.seats.models import Seat, SeatClaim
from campaign.text import fold

MAX_SEATS = 100
MAX_WAITING_CLAIMS = 20
CLAIM_LIFETIME = timedelta(minutes=30)


@transaction.atomic
def join(invited_to: Campaign, user: User | None, name: str) -> Seat:
    campaign = _locked_invite(invited_to)
    if user and (seat := campaign.seats.filter(user=user).first()):
        return seat
    if campaign.seats.current().count() >= MAX_SEATS:
        raise Refused(f"This campaign is full: it has {MAX_SEATS} seats.")
    _require_free_name(campaign.seats.all(), name, ' If that is you, choose "I already play here".')
    seat = Seat.objects.create(campaign=campaign, user=user or create_user(name), name=name, seen_at=timezone.now())
    Act(seat, campaign).notice("Joined the table.")
    return seat


@transaction.atomic
def claim_seat(invited_to: Campaign, user: User | None, seat: Seat) -> SeatClaim:
    campaign = _locked_invite(invited_to)
    _require_transferable(seat, user)
    if user:
        SeatClaim.objects.filter(user=user, seat__campaign=campaign).delete()
    if waiting_claims(campaign).count() >= MAX_WAITING_CLAIMS:
        raise TooMany(f"Too many people are waiting for the {campaign.game.master}. Try again later.")
    claim = SeatClaim.objects.create(
        seat=seat, user=user or create_user(seat.name), expires_at=timezone.now() + CLAIM_LIFETIME
    )
    Act(seat, campaign).refresh_pages(audience=Audience.MASTERS)
    return claim


def waiting_claims(campaign: Campaign) -> QuerySet[SeatClaim]:
    waiting = SeatClaim.objects.filter(seat__campaign=campaign, expires_at__gt=timezone.now())
    return waiting.select_related("seat").order_by("id")


@master_service
def answer_claim(act: Act, claim: SeatClaim, *, approve: bool) -> Entry:
    if not waiting_claims(act.campaign).filter(pk=claim.pk).delete()[0]:
        raise Refused("That request has expired or has been answered.")
    if not approve:
        return act.refresh_pages(audience=Audience.MASTERS)
    return _hand_over(act, claim.seat, claim.user, f"Handed {claim.seat}'s seat to a new device.")


def make_seat_link(master: Seat, seat: Seat) -> str:
    if not master.is_master or master.campaign_id != seat.campaign_id:
        raise NotAllowed(f"Only the {master.campaign.game.master} can do that.")
    _require_transferable(seat, None)
    return make_link(Purpose.SEAT, seat=seat, destination=seat.campaign.get_absolute_url())


@transaction.atomic
def take_seat_by_link(link: OneUseLink, user: User | None) -> User:
    assert link.seat
    act = Act.begin(link.seat)
    spend(link)
    user = user or create_user(link.seat.name)
    _hand_over(act, link.seat, user, f"Moved to a new device, by a link from the {act.game.master}.")
    return user


@master_service
def remove_player(act: Act, seat: Seat) -> Entry:
    seat.refresh_from_db()
    if seat.is_master or seat.removed_at:
        raise Refused("Only a player who is at the table can be removed.")
    seat.user, seat.account, seat.removed_at = None, None, timezone.now()
    seat.figures.update(player=None)
    entry = _reseat(act, seat, f"Removed {seat} from the campaign. The invite was reset.")
    reset_invite(act)
    return entry


@master_service
def disconnect_account(act: Act, seat: Seat) -> Entry:
    """For a seat that has passed to another person, and not only to another device."""
    seat.refresh_from_db()
    if seat.account is None:
        raise Refused(f"No earlier user name opens {seat}'s seat.")
    seat.account = None
    return _reseat(act, seat, f"The earlier user name and password no longer open {seat}'s seat.")


@master_service
def set_role(act: Act, seat: Seat, *, is_master: bool) -> Entry:
    seat.refresh_from_db()
    if is_master and seat.user is None:
        raise Refused(f"Nobody holds {seat}'s seat at present.")
    other_masters = act.campaign.seats.filter(is_master=True, user__isnull=False).exclude(pk=seat.pk)
    if not is_master and not other_masters.exists():
        raise Refused(f"A campaign needs at least one {act.game.master}.")
    seat.is_master = is_master
    return _reseat(act, seat, f"{seat} is now {'an ' + act.game.master if is_master else 'a player'}.")


@service
def rename(act: Act, name: str) -> Entry:
    seat, former = act.seat, act.seat.name
    _require_free_name(act.campaign.seats.exclude(pk=seat.pk), name)
    Seat.objects.filter(pk=seat.pk).update(name=name)
    return act.notice(f"{former} is now called {name}.")


def _hand_over(act: Act, seat: Seat, user: User, text: str) -> Entry:
    seat.refresh_from_db()
    _require_transferable(seat, user)
    if user == seat.account:
        seat.account = None
    elif seat.user and seat.user != user and seat.user.has_usable_password():
        seat.account = seat.user
    seat.user, seat.moved_at = user, timezone.now()
    if seat.account:
        text += " The earlier user name and password still open it."
    return _reseat(act, seat, text)


def _reseat(act: Act, seat: Seat, text: str) -> Entry:
    """Save a change of holder or role, and revoke the access that came with the old one."""
    seat.save(update_fields=["user", "account", "moved_at", "is_master", "removed_at"])
    disconnect(seat.connections.all())
    seat.claims.all().delete()
    OneUseLink.objects.filter(seat=seat).delete()
    return act.post("seats", text)


def _locked_invite(seen: Campaign) -> Campaign:
    campaign = lock_campaign(seen.pk)
    if campaign.invite_code != seen.invite_code or not campaign.invite_open or campaign.archived_at:
        raise Refused(f"This invite is closed. Ask the {campaign.game.master} for a new one.")
    return campaign


def _require_transferable(seat: Seat, user: User | None) -> None:
    if seat.is_master or seat.removed_at:
        raise Refused("Only a present player's seat can be handed over.")
    if user and Seat.objects.filter(campaign=seat.campaign_id, user=user).exclude(pk=seat.pk).exists():
        raise Refused(
            "This device has a seat in the campaign already. Use a private browser window, "
            f"or ask the {seat.campaign.game.master} to hand you the character instead."
        )


def _require_free_name(seats: QuerySet[Seat], name: str, advice: str = "") -> None:
    taken = seats.filter(removed_at=None).values_list("name", flat=True)
    if fold(name) in map(fold, taken):
        raise Refused(f"Someone at this table is called {name} already.{advice}")
