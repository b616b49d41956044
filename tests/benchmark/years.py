"""Gives a campaign years of play, by copying one game session that was played through the real services."""

from datetime import timedelta

from django.core.management.color import no_style
from django.db import connection, transaction

from campaign.chat import services as messages
from campaign.feed.models import Entry
from campaign.models import Adventure, GameSession
from characters.adventures.models import Attendance
from characters.ledger.models import Change
from characters.sheets import services as sheets
from rolls.models import Roll

SESSIONS_PER_ADVENTURE = 4


def analyze():
    """As autovacuum would have done, had the rows not come in seconds."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")


class Years:
    def __init__(self, party):
        """Plays 200 entries: four in five are rolls, some of them secret."""
        self.party, table = party, party.table
        self.first = Entry.objects.latest("id").id + 1
        for turn in range(10):
            hero = party.heroes[turn % len(party.heroes)]
            for number in range(16):
                attribute = ("physique", "agility", "intellect", "willpower")[number % 4]
                table.test(attribute, hero=hero, difficulty=number % 3, audience="everyone" if number else "private")
            messages.say(hero.player, "We force the airlock.", "everyone")
            messages.say(table.master, "The hull groans.", "everyone")
            sheets.damage(hero.player, hero, 2)
            sheets.heal(hero.player, hero, 2)
        self.last = Entry.objects.latest("id").id

    @transaction.atomic
    def grow_to(self, entries):
        """Returns the last game session added."""
        campaign = self.party.table.campaign
        tonight = campaign.running_session.started_at
        for number in range((entries - campaign.entries.count()) // (self.last - self.first + 1)):
            if number % SESSIONS_PER_ADVENTURE == 0:
                # An abandoned adventure earns no credit, so the ledgers still agree with the sheets.
                adventure = Adventure.objects.create(campaign=campaign, title="Salvage", state="abandoned")
            start = tonight - timedelta(days=number + 1)
            times = {"date": start.date(), "started_at": start, "ended_at": start + timedelta(hours=3)}
            session = GameSession.objects.create(campaign=campaign, adventure=adventure, **times)
            Attendance.objects.bulk_create(Attendance(session=session, character=hero) for hero in self.party.heroes)
            shift = Entry.objects.latest("id").id + 1 - self.first
            moved = {"id": f"id + {shift}", "about_id": f"about_id + {shift}", "key": f"CAST(id + {shift} AS TEXT)"}
            self._copy(Entry, "id", moved | {"session_id": str(session.id)})
            self._copy(Roll, "entry_id", {"entry_id": f"entry_id + {shift}"})
            self._copy(Change, "entry_id", {"entry_id": f"entry_id + {shift}", "id": None})
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), [Entry]):
                cursor.execute(statement)
        analyze()
        return session

    def _copy(self, model, entry_column, changed):
        quote = connection.ops.quote_name
        sources = {field.column: quote(field.column) for field in model._meta.concrete_fields} | changed
        sources = {quote(column): source for column, source in sources.items() if source}
        with connection.cursor() as cursor:
            cursor.execute(
                f"INSERT INTO {model._meta.db_table} ({', '.join(sources)}) SELECT {', '.join(sources.values())} "
                f"FROM {model._meta.db_table} WHERE {entry_column} BETWEEN {self.first} AND {self.last} "
                f"ORDER BY {model._meta.pk.column}"
            )
