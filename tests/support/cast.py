"""The fixed cast of the tests."""

from django.test import Client
from django.urls import reverse

from campaign.models import Adventure, Campaign, Keyed
from campaign.seats.models import Seat
from characters.adventures.services import adventures, sessions
from characters.combat.models import Opponent
from characters.combat.services import opponents
from characters.games.solar_blades.forms.sheets import GearForm
from characters.games.solar_blades.services import attribute_tests
from characters.games.solar_blades.services.attribute_tests import Circumstances
from characters.gear import services as holdings
from characters.gear.models import Item
from rolls.dice_source import Throw
from starledger.transfer.kind_checks import faults_in_rolls
from tests.support.factories import CampaignFactory, HeroFactory, SeatFactory, master_of

HTMX = {"HX-Request": "true"}


def client_for(who):
    """A signed-in test client for a seat or a user."""
    client = Client()
    client.force_login(who.user if isinstance(who, Seat) else who, "django.contrib.auth.backends.ModelBackend")
    return client


class BareTable:
    """A campaign of any game with its game master, `master`, and two players, `ana` and `ben`."""

    def __init__(self, game, name, options=(), time_zone="UTC"):
        campaign = CampaignFactory(owner__name="Olga", name=name, game=game, time_zone=time_zone, options=options)
        self.master = master_of(campaign)
        self.ana, self.ben = self.join("Ana"), self.join("Ben")
        self.clients = {}

    @property
    def campaign(self):
        """As it stands now."""
        return Campaign.objects.get(pk=self.master.campaign_id)

    def join(self, name):
        return SeatFactory(campaign=self.campaign, name=name)

    def url(self, name, *args):
        keys = [arg.key if isinstance(arg, Keyed) else arg for arg in args]
        return reverse(name, args=[self.master.campaign.key, *keys])

    def client(self, seat):
        if seat.user_id not in self.clients:
            self.clients[seat.user_id] = client_for(seat)
        return self.clients[seat.user_id]

    def read(self, seat, name, *args):
        """The text of a page that must open."""
        response = self.client(seat).get(self.url(name, *args), follow=True)
        assert response.status_code == 200
        return response.text

    def post(self, seat, name, /, *args, tap="", **data):
        """As htmx would."""
        return self.client(seat).post(self.url(name, *args), data, headers=HTMX | {"X-Tap": tap})

    def start(self, adventure=None):
        sessions.start(self.master, adventure)
        return self.campaign.running_session

    def play(self, *present, state=Adventure.State.COMPLETE, rulings=None):
        """Run one game session from Start to the closing screen, and return its adventure."""
        session = self.start()
        verdict = adventures.Verdict(state, present=present, rulings=rulings or {})
        adventures.close(self.master, session.adventure, session, verdict)
        return Adventure.objects.get(pk=session.adventure_id)

    def opponent(self, name="Death Bot", *, rank=3, vitality=8, armour=0, damage="1d6", hidden=False):
        values = {"name": name, "rank": rank, "max_vitality": vitality, "armour": armour}
        made = opponents.add(self.master, values, [{"name": "Saw", "damage": damage}])
        if not hidden:
            opponents.reveal(self.master, [made.figure])
        return Opponent.objects.get(pk=made.figure_id)


class Table(BareTable):
    """Solar Blades: Ana plays `kaylia`, the Smart, and Ben plays `brakka`, the Tough."""

    def __init__(self, name="Void Run", **kwargs):
        super().__init__("solar_blades", name, **kwargs)
        self.kaylia = self.hero(self.ana)
        self.brakka = self.hero(self.ben, name="Brakka", archetype="tough", physique=15, agility=15, vitality=17)

    def hero(self, seat, **values):
        return HeroFactory(player=seat, **values)

    def test(self, attribute="physique", *, seat=None, hero=None, audience="everyone", typed=(), **how):
        """An Attribute Test, by default Ana's for Kaylia."""
        hero = hero or self.kaylia
        throw = Throw(audience, typed)
        return attribute_tests.test_attribute(seat or hero.player, hero, attribute, Circumstances(**how), throw)

    def give(self, figure, name, sort="Gear", **values):
        values = {"name": name, "quantity": 1, "load": 1} | GearForm.SORTS[sort] | values
        holdings.add(self.master, figure, Item, values)
        return Item.objects.filter(figure=figure).last()


def now(row):
    """The row as the database has it."""
    return type(row).objects.get(pk=row.pk)


def assert_rolls_can_be_imported(table):
    """Whatever roll a test has made, an import must accept it."""
    assert list(faults_in_rolls(table.master.campaign)) == []
