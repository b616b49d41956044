"""The text of messages. Whatever a person typed is escaped, and all of it is read as `everyone`."""

import re

from django.utils import timezone

from campaign.feed.audiences import may_read
from campaign.feed.models import Entry
from campaign.seats.models import Seat
from characters.planning.models import Plan
from rolls.presenters import RollPresenter
from starledger.recap import recap_text
from starledger.recap.recaps import Recap

MAX_LENGTH = 2000
MOST_RECAP_PARTS = 6
# What Discord acts on beyond Markdown: mentions, bare links and invitations.
_ACTIVE = re.compile(r"@|:(?=//)|\.(?=gg/|com/invite/)", re.IGNORECASE)


def _defused(markdown: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", markdown)


def plain(text: object) -> str:
    return _defused(recap_text.escaped(text))


def length(text: str) -> int:
    """In UTF-16 units, the stricter way to count an emoji."""
    return len(text.encode("utf-16-le")) // 2


def _head(text: str, room: int) -> str:
    """As much as fits, without parting a backslash from the sign that it escapes."""
    head = text.encode("utf-16-le")[: 2 * room].decode("utf-16-le", errors="ignore")
    return head[:-1] if (len(head) - len(head.rstrip("\\"))) % 2 else head


def fitted(lines: list[str]) -> str:
    """One message. If they are too long together, the longest lines are cut short."""
    lines = list(lines)
    while (excess := length("\n".join(lines)) - MAX_LENGTH) > 0:
        longest = max(lines, key=length)
        room = max(length(longest) - excess, length(longest) // 2)
        lines[lines.index(longest)] = _head(longest, room - 1) + "…"
    return "\n".join(lines)


def split(text: str) -> list[str]:
    """Several messages, parted between lines or words where that is possible."""
    parts = []
    while length(text) > MAX_LENGTH:
        head = _head(text, MAX_LENGTH)
        half = len(head) // 2
        end = next((at for gap in ("\n\n", "\n", " ") if (at := head.rfind(gap, half)) > 0), len(head))
        parts.append(text[:end])
        # What lands at the start of a message could be read as a list's mark.
        rest = text[end:]
        text = re.sub(r"^ +(\d*)([-+.)] )", r"\1\\\2", rest).lstrip()
    return [part for part in (*parts, text) if part.strip()]


def line(viewer: Seat, entry: Entry) -> str:
    """A roll or a message as it stands now, or nothing if it is not to be seen."""
    if not may_read(viewer, entry):
        return ""
    if entry.kind == "message":
        return "" if entry.struck else f"**{plain(entry.author)}**: {plain(entry.text)}"
    roll, presenter = entry.roll, RollPresenter(entry.roll, viewer)
    parts = [recap_text.describe_roll(presenter)]
    if roll.notation and roll.notation != roll.tested:
        parts.append(roll.notation)
    if presenter.difficulty:
        parts.append(f"{presenter.kind.difficulty_label} {presenter.difficulty}")
    if roll.typed:
        parts.append("real dice")
    text = plain(" ".join(" · ".join(parts).split()))
    return f"🎲 Void: ~~{text}~~" if entry.struck else f"🎲 {text}"


def recap(story: Recap) -> list[str]:
    parts = split(_defused(recap_text.markdown(story)))
    if len(parts) > MOST_RECAP_PARTS:
        return [*parts[: MOST_RECAP_PARTS - 1], "The rest of this recap is in Starledger."]
    return parts


def next_session(plan: Plan) -> str:
    """Discord shows a <t:…> in each reader's own time zone."""
    if plan.starts_at <= timezone.now():
        return ""
    name, seconds = plain(plan.campaign.name), int(plan.starts_at.timestamp())
    if plan.cancelled:
        return f"**{name}**: the session of <t:{seconds}:F> is cancelled."
    return f"**{name}**: the next session is on <t:{seconds}:F>, <t:{seconds}:R>. Answer on your sheet."


def greeting(viewer: Seat) -> str:
    return f"This is a test from Starledger. News of **{plain(viewer.campaign.name)}** will appear here."
