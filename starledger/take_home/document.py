"""One seat's campaign as a single HTML file, written a piece at a time from the pages' own templates."""

from collections.abc import Iterator
from functools import cached_property
from itertools import count
from typing import Any

from django.db.models import Count, QuerySet
from django.http import HttpRequest, QueryDict
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from campaign.downloads import id_batches
from campaign.feed.audiences import entries_for
from campaign.feed.cards import Card, cards
from campaign.feed.models import Entry
from campaign.models import GameSession
from campaign.notes.display import NoteRenderer
from campaign.notes.models import Note
from campaign.notes.permissions import notes_for
from campaign.notes.targets import TARGET_KINDS
from campaign.seats.everyone import NOBODY
from campaign.seats.models import Seat
from characters.figure_kinds import figure_kinds, kind_of
from characters.gear.models import Item
from characters.ledger import history
from characters.ledger.models import Ledgered
from characters.rulebook import rulebook
from characters.table import panels
from rolls.history.filters import OUTCOME_GROUPS, OUTCOMES, Selection
from rolls.history.session_names import SessionNames
from rolls.history.views import statistics_context
from starledger.recap.recaps import Recap
from starledger.take_home.assets import assets
from starledger.take_home.pictures import Album
from starledger.take_home.stills import Still

# The size past which older rolls are left out. It is a count, so that the file can say so before it is written.
MOST_ROLLS = 15_000
MOST_HISTORY_PAGES = 20
AT_ONCE = 50


class Document:
    def __init__(self, seat: Seat) -> None:
        self.seat, self.campaign = seat, seat.campaign
        self.album = Album(seat)
        # Not the real request: nothing of its user, cookies or tokens can reach the file.
        self.context = {
            "seat": seat,
            "campaign": self.campaign,
            "game": self.campaign.game,
            "request": _blank_request(),
        }

    def chunks(self) -> Iterator[str]:
        pieces = self._pieces()
        while True:
            # Each piece may be asked for in another thread, so the zone is set for each.
            with timezone.override(self.campaign.zone):
                piece = next(pieces, None)
            if piece is None:
                return
            yield piece

    def _pieces(self) -> Iterator[str]:
        carried = assets(self.campaign.game.stylesheet)
        yield self._render("take_home/top.html", document=self, most_rolls=MOST_ROLLS, **carried)
        for anchor, title, part in self.parts:
            yield format_html('<section class="part stack" id="{}"><h2 class="part-title">{}</h2>', anchor, title)
            yield from part()
            yield "</section>"
        yield "<footer><p>The end of the file.</p></footer></main>"
        yield from self.album.symbols()
        yield format_html("<script>{}</script></body></html>", carried["script"])

    @cached_property
    def parts(self) -> list[tuple[str, str, Any]]:
        possible = [
            (self.sheets, "sheets", "Sheets", self._sheets),
            (True, "party", "Party", self._party),
            (self.sessions, "recaps", "Recaps", self._recaps),
            (self.notes.exists(), "notes", "Notes", self._notes),
            (self.roll_counts, "statistics", "Statistics", self._statistics),
            (self.roll_counts, "rolls", "Rolls", self._rolls),
        ]
        return [(anchor, title, part) for has_any, anchor, title, part in possible if has_any]

    @property
    def is_for_table(self) -> bool:
        return self.seat.id == NOBODY

    @cached_property
    def sheets(self) -> list[Any]:
        kinds = figure_kinds(self.campaign.game_slug)
        return [each for kind in kinds for each in kind.printable(self.seat) if self.seat.runs(each)]

    @cached_property
    def sessions(self) -> list[GameSession]:
        return list(self.campaign.sessions.reverse().select_related("adventure"))

    @cached_property
    def names(self) -> SessionNames:
        return SessionNames(self.campaign)

    @property
    def notes(self) -> QuerySet[Note]:
        return notes_for(self.seat).filter(removed=False)

    @property
    def rolls(self) -> QuerySet[Entry]:
        return entries_for(self.seat).filter(kind="roll")

    @cached_property
    def roll_counts(self) -> dict[int | None, int]:
        return dict(self.rolls.order_by().values_list("session").annotate(Count("id")))

    @cached_property
    def last_left_out(self) -> int:
        """The id of the newest roll that there is no room for, or 0."""
        return next(iter(self.rolls.order_by("-id").values_list("id", flat=True)[MOST_ROLLS : MOST_ROLLS + 1]), 0)

    @cached_property
    def anchors(self) -> dict[str, str]:
        keys = {
            "session": [each.key for each in self.sessions],
            "note": self.notes.prefetch_related(None).values_list("key", flat=True),
        }
        sheets = {self._address(kind_of(each).view, each.key): f"#sheet-{each.key}" for each in self.sheets}
        return sheets | {self._address(name, key): f"#{name}-{key}" for name in keys for key in keys[name]}

    def _address(self, name: str, key: str) -> str:
        return reverse(name, args=[self.campaign.key, key])

    def _render(self, template: str, **context: Any) -> str:
        return render_to_string(template, self.context | context)

    def _still(self, html: str, depth: int = 2) -> str:
        return Still(self.anchors, self.album, depth).of(html)

    def _page(self, template: str, depth: int = 2, **context: Any) -> str:
        """The content of one of the site's own pages."""
        html = self._render("take_home/page.html", page_template=template, **context)
        return self._still(html.partition("<!--content-->")[2].rpartition("<!--/content-->")[0], depth)

    def _sheets(self) -> Iterator[str]:
        for each in self.sheets:
            printed = kind_of(each).printed(self.seat, each)
            assert printed
            template, context = printed
            sheet = context["sheet"]
            yield format_html('<article class="leaf stack tight" id="sheet-{}">', sheet.key)
            yield self._page(template, **context)
            yield format_html('<h3 class="eyebrow">How each of {}’s numbers came about</h3>', sheet)
            for row in [sheet, *(holding for held in sheet.held.values() for holding in held)]:
                yield "".join(self._histories(row))
            yield "</article>"

    def _histories(self, row: Ledgered) -> Iterator[str]:
        for stat, definition in row.stats.items():
            is_told_with_another = stat.startswith("max_") and stat.removeprefix("max_") in row.stats
            if is_told_with_another or not (definition.shown and definition.is_quantity):
                continue
            lines: list[history.Line] = []
            for number in count():
                found, has_more = history.explain(self.seat, row, [stat, f"max_{stat}"], number)
                lines += found
                if not has_more or number + 1 == MOST_HISTORY_PAGES:
                    break
            # An item's numbers have a story only once they have changed.
            if len(lines) > (1 if isinstance(row, Item) else 0):
                for line in lines:
                    if line.card:
                        _date_in_full(line.card)
                explanation = rulebook(self.campaign).explain(row, stat)
                shown = {"label": row.label_of(stat), "value": getattr(row, stat), "explanation": explanation}
                yield self._still(
                    self._render("take_home/number.html", stat=stat, lines=lines, is_cut=has_more, **shown)
                )

    def _party(self) -> Iterator[str]:
        party = self._render("table/party.html", **panels.table(self.seat))
        yield f'<div class="halves">{self._still(party, 1)}</div>'

    def _recaps(self) -> Iterator[str]:
        listed = [(each, self.names.name(each)) for each in self.sessions]
        yield self._still(self._render("take_home/sessions.html", sessions=listed))
        for session in self.sessions:
            recap = Recap(self.seat, session)
            yield format_html('<article class="leaf recap stack" id="session-{}">', session.key)
            yield self._page("recap/session.html", recap=recap, session=session)
            for number in recap.stars.paginator.page_range[1:]:
                later = Recap(self.seat, session, number).starred
                yield f'<div class="panels archive">{self._still("".join(card.html() for card in later))}</div>'
            if session.pk in self.roll_counts:
                yield format_html('<p><a class="button" href="#rolls-{}">This session’s rolls</a></p>', session.key)
            yield "</article>"

    def _notes(self) -> Iterator[str]:
        # A link to anything that is not in the file becomes plain words in `Still`.
        renderer = NoteRenderer(self.seat, address=lambda to: self._address(TARGET_KINDS[to.kind].view, to.key))
        titles = self.notes.prefetch_related(None).order_by("title").values("key", "title")
        yield self._still(self._render("take_home/notes.html", notes=titles))
        for ids in _few_at_a_time(self.notes.prefetch_related(None)):
            for note in self.notes.filter(pk__in=ids).prefetch_related("attachments").order_by("pk"):
                html = self._still(self._render("take_home/note.html", note=note, html=renderer.html(note)))
                yield f'<article class="note stack tight" id="note-{note.key}">{html}</article>'

    def _statistics(self) -> Iterator[str]:
        context = statistics_context(Selection(self.seat, QueryDict()))
        yield self._still(self._render("history/survey.html", **context), 1)

    def _rolls(self) -> Iterator[str]:
        outcomes = [(" ".join(OUTCOME_GROUPS.get(value, [value])), label) for value, label in OUTCOMES]
        yield self._render("take_home/filters.html", outcomes=outcomes)
        groups = [each for each in [*self.sessions, None] if (each and each.pk) in self.roll_counts]
        for session in groups:
            rolls = self.rolls.filter(session=session)
            yield self._render(
                "take_home/rolls.html",
                session=session,
                name=self.names.name(session) if session else "Outside a session",
                count=self.roll_counts[session.pk if session else None],
                left_out=rolls.filter(id__lte=self.last_left_out).count(),
                is_open=session is groups[0] or not session,
            )
            yield '<ol class="list roll-list">'
            for ids in _few_at_a_time(rolls.filter(id__gt=self.last_left_out)):
                found = cards(self.seat, Entry.objects.filter(pk__in=ids).order_by("id"))
                yield self._still("".join(self._render("take_home/roll.html", **card.context) for card in found))
            yield "</ol></details>"


def _few_at_a_time(rows: QuerySet[Any]) -> Iterator[list[int]]:
    for ids in id_batches(rows):
        yield from (ids[start : start + AT_ONCE] for start in range(0, len(ids), AT_ONCE))


def _blank_request() -> HttpRequest:
    request = HttpRequest()
    request.method = "GET"
    return request


def _date_in_full(card: Card) -> None:
    """A card gives only the time of what happened today, and the file is read on other days."""
    at = timezone.localtime(card.entry.at)
    card.when = f"{at.day} {at:%b %Y %H:%M}"
