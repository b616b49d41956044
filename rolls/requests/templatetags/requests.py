from typing import Any

from django import template
from django.utils.html import format_html

from campaign.feed.audiences import may_read
from campaign.feed.models import Audience
from campaign.games import Game
from campaign.models import Figure
from campaign.seats.models import Seat
from rolls.presenters import RollPresenter
from rolls.requests.models import Request
from rolls.requests.services import Prompt, prompts

register = template.Library()
register.simple_tag(prompts)


@register.simple_tag
def answering(waiting: list[Prompt], figure: Figure, **facts: str) -> str:
    """The attributes that make a button of the sheet answer the oldest request that has these `facts`."""
    own = (each for each in waiting if each.figure.pk == figure.pk)
    prompt = next((each for each in own if facts.items() <= each.request.detail.items()), None)
    if prompt is None:
        return ""
    target = prompt.request.target
    return format_html(
        'data-request="{}" data-asked-audience="{}" data-asked-difficulty="{}" data-asked-die="{}"'
        ' data-asked-target="{}"',
        prompt.request.entry.key,
        prompt.request.audience,
        "" if prompt.difficulty is None else prompt.difficulty,
        prompt.request.mode,
        target.key if target and not target.hidden else "",
    )


@register.filter
def answers_seen_by(request: Request, seat: Seat) -> list[dict[str, Any]]:
    return [
        {
            "figure": answer.figure,
            "waiting": answer.waiting,
            "answered": bool(answer.roll),
            "presenter": RollPresenter(answer.roll, seat)
            if answer.roll and may_read(seat, answer.roll.entry)
            else None,
        }
        for answer in request.answers.all()
    ]


@register.filter
def is_waiting(request: Request) -> bool:
    return any(answer.waiting for answer in request.answers.all())


@register.simple_tag
def asking(prompt: Prompt, game: Game, shown: Figure | None) -> str:
    """Names the character unless it is `shown`, the one whose sheet is open."""
    words = f"The {game.master} asks"
    if not shown or shown.pk != prompt.figure.pk:
        words += f" {prompt.figure}"
    if prompt.request.audience != Audience.EVERYONE:
        words += f" for a {prompt.request.audience} roll"
    return words


@register.filter
def prompt_difficulty(prompt: Prompt) -> str:
    if prompt.difficulty is None and prompt.request.difficulty_hidden:
        return "hidden"
    return str(prompt.difficulty or "")


@register.filter
def difficulty_seen_by(request: Request, seat: Seat) -> str:
    if not request.difficulty_hidden:
        return str(request.difficulty or "")
    return f"{request.difficulty} (hidden)" if seat.is_master else "hidden"
