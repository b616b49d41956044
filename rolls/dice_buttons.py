from django.urls import reverse
from django.utils.html import format_html

from campaign.seats.models import Seat
from rolls.dice import DiceError, check


def dice_button(seat: Seat, dice: str) -> str:
    """Rolls dice that a note names, as if they had been typed."""
    try:
        check(dice)
    except DiceError:
        return ""
    return format_html(
        '<button type="button" class="rolls" hx-post="{0}" name="text" value="{1}" aria-label="Roll {1}">{1}</button>',
        reverse("type_line", args=[seat.campaign.key]),
        dice,
    )
