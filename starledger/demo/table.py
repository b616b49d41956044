"""What the demos of both games do at their tables."""

from datetime import datetime, time, timedelta
from itertools import cycle
from typing import Any

from django.utils import timezone

from campaign.feed.models import Entry
from campaign.models import Adventure, Campaign, GameSession
from campaign.notes import services as notes
from campaign.notes.models import Note
from campaign.pictures import showing
from campaign.pictures.models import Showing
from campaign.pictures.services import attach, set_picture
from campaign.seats.models import Seat
from characters.adventures.services import adventures
from characters.combat.models import Opponent
from characters.combat.services import damage, fights, opponents
from characters.rulebook import rulebook
from characters.sheets import services as sheets
from characters.sheets.models import Character
from rolls.dice_source import Throw
from rolls.models import Mode
from starledger.demo.pictures import picture
from starledger.demo.world import Page
from starledger.recap.services import summarise


def backdate(session: GameSession, days_ago: int) -> None:
    """Spread a session that was played in a moment, and whatever came before it, over a past evening."""
    zone = session.campaign.zone
    day = timezone.now().astimezone(zone).date() - timedelta(days=days_ago)
    start, length = datetime.combine(day, time(19), zone), timedelta(hours=3)
    entries = list(session.entries.order_by("id"))
    for number, entry in enumerate(entries):
        entry.at = start + length * number / len(entries)
    Entry.objects.bulk_update(entries, ["at"])
    session.campaign.entries.filter(session=None, at__gt=start).update(at=start - timedelta(minutes=10))
    GameSession.objects.filter(pk=session.pk).update(date=day, started_at=start, ended_at=start + length)


class Table:
    """A game's demo extends this with its own rolls."""

    def __init__(self, master: Seat) -> None:
        self.master, self.campaign = master, master.campaign
        self.party: list[Any] = []

    def seat_of(self, character: Character) -> Seat:
        return character.player or self.master

    def plan(self, title: str, summary: str) -> Adventure:
        adventure = Adventure()
        adventures.save_adventure(self.master, adventure, title, summary)
        return adventure

    def write(self, pages: list[Page], adventure: Adventure | None = None) -> None:
        for page in pages:
            note = Note(kind=page.kind.value, tags=page.tags.split(), adventure=adventure)
            notes.create(self.master, note, page.title, page.text, shared=page.kind != Note.Kind.SCENE)
            if page.kind == Note.Kind.PERSON:
                attach(self.master, note, "", picture(page.title))
            if page.embedded:
                attach(self.master, note, page.embedded, picture(page.embedded))

    def show(self, title: str) -> None:
        showing.show_note(self.master, self.campaign.notes.get(title=title))
        showing.take_down(self.master, Showing.objects.get(campaign=self.campaign, is_up=True))

    def illustrate(self, cover: str) -> None:
        for character in self.party:
            set_picture(self.master, character, picture(character.name))
        for holder in self.campaign, self.session.adventure:
            set_picture(self.master, holder, picture(cover))

    def add_opponents(self, values: dict[str, Any], attack: dict[str, str], count: int) -> list[Opponent]:
        opponents.add(self.master, values, [attack], count=count)
        return list(Opponent.objects.filter(campaign=self.campaign, name__startswith=values["name"]))

    def attack(self, character: Any, foe: Opponent) -> Entry:
        raise NotImplementedError

    def fight(self, foes: list[Opponent], rounds: int) -> None:
        fights.set_order(self.master, [*self.party, *foes], reveal=True)
        standing = Opponent.objects.filter(pk__in=[foe.pk for foe in foes], vitality__gt=0)
        victims = cycle(self.party)
        while (fight := fights.current(self.campaign)) and fight.round <= rounds and (foe := standing.first()):
            if character := next((each for each in self.party if each.pk == fight.acting_id), None):
                seat, entry = self.seat_of(character), self.attack(character, foe)
            else:
                seat, attack = self.master, fight.acting.opponent.attacks.get()
                entry = opponents.attack(seat, attack, next(victims), Mode.PLAIN, Throw())
            if entry.roll.succeeded:
                damage.apply_damage(seat, damage.roll_damage(seat, entry))
            fights.next_turn(seat, fight.acting)
        fights.end(self.master)
        opponents.put_away(self.master, foes)

    @property
    def session(self) -> GameSession:
        session = Campaign.objects.get(pk=self.campaign.pk).running_session
        assert session
        return session

    def stop(self, adventure: Adventure, state: str, days_ago: int, story: str) -> None:
        session = self.session
        summarise(self.master, session, story, "")
        for character in rulebook(self.campaign).sheets(self.campaign):
            if character.vitality < character.max_vitality:
                sheets.heal(self.master, character, character.max_vitality, "a night's rest")
        adventures.close(self.master, adventure, session, adventures.Verdict(state, present=self.party))
        backdate(session, days_ago)
