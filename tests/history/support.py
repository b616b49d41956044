import csv
import io
import re

from campaign.feed.models import Entry
from characters.adventures.services import adventures
from rolls.models import Roll
from tests.support.cast import HTMX

QUERIES = [{}, {"q": "demon"}, {"q": "physique"}, {"outcome": "critical"}, {"outcome": "near_miss"}, {"kind": "dice"}]


def get(table, seat, name, *args, htmx=False, **query):
    response = table.client(seat).get(table.url(name, *args), query, headers=HTMX if htmx else {}, follow=True)
    assert response.status_code == 200
    return response


def keys_on(response):
    return re.findall(r'data-entry="(\w+)"', response.text)


def found(table, seat, **query):
    """The rolls on the first page of history, oldest first."""
    return [Entry.objects.get(key=key) for key in reversed(keys_on(get(table, seat, "history", **query)))]


def rows_of(response):
    text = b"".join(response.streaming_content).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline="")))


def words_of(response):
    return " ".join(re.sub(r"<[^>]+>", "", response.text).split())


def end(table, *present, state="running"):
    session = table.campaign.running_session
    adventures.close(table.master, session.adventure, session, adventures.Verdict(state, present=present))


def copies(entry, count, **changes):
    """Many more rolls like this one, written straight to the database."""

    def fields(row, *left_out):
        return {f.attname: getattr(row, f.attname) for f in row._meta.fields if f.name not in left_out}

    made = Entry.objects.bulk_create(Entry(**fields(entry, "id", "key", "tap") | changes) for _ in range(count))
    Roll.objects.bulk_create(Roll(entry=each, **fields(entry.roll, "entry")) for each in made)
    return made


def all_that_ana_can_see(table, session, character):
    pages = [
        get(table, table.ana, name, **query)
        for name in ("history", "history_totals", "history_filters", "statistics", "history_csv")
        for query in [*QUERIES, {"session": session.key}, {"character": character.key}]
    ]
    pages += [get(table, table.ana, name, session) for name in ("session", "session_markdown")]
    pages += [get(table, table.ana, "session_markdown", session, version="own")]
    pages += [get(table, table.ana, "sessions"), get(table, table.ana, "ledger_csv", character)]
    # The CSRF token is masked afresh on each page, and a blind roll moves its roller's cursor.
    return [re.sub(r'data-(csrf|cursor)="\w*"', "", page.getvalue().decode()) for page in pages]
