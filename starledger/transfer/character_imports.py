"""A character from another campaign is offered by whoever has its file, and joins once a game master approves."""

from campaign.acts import Act, master_service, service
from campaign.exceptions import NotAllowed, Refused
from campaign.feed.models import Audience, Entry
from campaign.models import Figure
from campaign.pictures.services import set_picture
from characters.favourites.models import PinnedHolding, PinnedNames
from characters.figure_kinds import kind_of
from characters.ledger.writing import opened, record_edits
from characters.rulebook import rulebook
from characters.sheets.services import hand_over, open_sheet
from characters.training.rulebook import TrainingRulebook
from characters.training.services.skills import carry_over
from starledger.transfer.files import Row
from starledger.transfer.models import Arrival
from starledger.transfer.sheet_file import SheetFile, stats_of, understand

MAX_WAITING = 5


@service
def offer(act: Act, rows: list[tuple[str, Row]]) -> Entry:
    name = understand(act.campaign, rows).sheet.name
    waiting = list(act.seat.arrivals.values_list("name", flat=True))
    if name in waiting:
        raise Refused(f"{name} is waiting for approval already. Withdraw that request to send another file.")
    if len(waiting) >= MAX_WAITING:
        raise Refused(f"You have {MAX_WAITING} characters waiting for approval, the limit.")
    Arrival.objects.create(seat=act.seat, name=name, rows=rows)
    if act.seat.is_master:
        return act.refresh_pages(audience=Audience.MASTERS)
    return act.post("arrival", f"Asks to bring {name} from another campaign.", audience=Audience.PRIVATE)


@service
def dismiss(act: Act, arrival: Arrival) -> Entry:
    is_own = arrival.seat_id == act.seat.id
    if not (is_own or act.seat.is_master):
        raise NotAllowed(f"Only the {act.game.master} can do that.")
    _settle(arrival)
    text = f"{'Withdrew' if is_own else 'Declined'} the request to bring {arrival}."
    return act.notice(text, audience=Audience.PRIVATE, recipient=arrival.seat, key=arrival.key)


@master_service
def approve(act: Act, arrival: Arrival) -> Entry:
    """The numbers become the opening lines of a new ledger, so the audit needs nothing from the old one."""
    _settle(arrival)
    found, seat = understand(act.campaign, arrival.rows), act.campaign.seats.get(pk=arrival.seat_id)
    # With the request's key, the page that waited for it can find the character.
    sheet = rulebook(act.campaign).sheet_model(key=arrival.key)
    entry = open_sheet(act, sheet, stats_of(found.sheet), None)
    entry.text = "Came from another campaign"
    entry.save(update_fields=["text"])
    _equip(act, sheet, found)
    for each in found.owned:
        _equip(act, kind_of(each.sheet).arrive(act, sheet, stats_of(each.sheet)), each)
    if isinstance(act.game, TrainingRulebook):
        carry_over(act, sheet, {code: stats_of(skill) for code, skill in found.skills.items()})
    if not (seat.is_master or seat.removed_at):
        hand_over(act, sheet, seat)
    return entry


def _equip(act: Act, figure: Figure, found: SheetFile) -> None:
    if edits := [opened(type(each)(figure=figure), **stats_of(each)) for each in found.holdings]:
        names = ", ".join(each.name for each in found.holdings)
        facts = {"summary_only": True}
        record_edits(act, f"Brought along {names}", *edits, quiet=True, data=facts)
    PinnedHolding.objects.bulk_create(PinnedHolding(pk=edits[place].row.pk) for place in found.pinned_holdings)
    if found.pinned_names:
        PinnedNames.objects.create(character_id=figure.pk, names=found.pinned_names)
    if found.portrait:
        set_picture(act, figure, found.portrait)


def _settle(arrival: Arrival) -> None:
    if not Arrival.objects.filter(pk=arrival.pk).delete()[0]:
        raise Refused("That request has been answered or withdrawn.")
