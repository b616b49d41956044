"""Factories. All but the user's call the services, so what they make has its entries and ledger lines.

SeatFactory(campaign__game="lightraiders")
HeroFactory(player=seat, name="Vex", agility=15)
NoteFactory(author=seat, shared=True)
"""

import factory
from django.contrib.auth.hashers import make_password

from campaign.accounts.models import User
from campaign.campaigns import services as campaigns
from campaign.models import Adventure, Campaign
from campaign.notes import services as notes
from campaign.notes.models import Note
from campaign.seats import services as seats
from campaign.seats.models import Seat
from characters.adventures.services import adventures
from characters.games.lightraiders.models import Raider
from characters.games.lightraiders.services import raiders
from characters.games.solar_blades.models import Hero
from characters.games.solar_blades.services import heroes

TAMSIN = {"LO": 7, "JO": 6, "PE": 7, "PA": 4, "KI": 3, "GO": 9, "FA": 8, "GE": 7, "SC": 8, "ST": 9, "AG": 4}
ORIGINALS = ["HE", "MC", "TL", "HTH", "SLING", "SWORD"]
KAYLIA = {
    "name": "Kaylia",
    "archetype": "smart",
    "concept": "Salvager",
    "complication": "Owes the Cartel",
    "physique": 13,
    "agility": 8,
    "intellect": 14,
    "willpower": 10,
    "vitality": 14,
    "sanity": 14,
    "luck": 3,
    "credits": 2,
}


def master_of(campaign):
    return campaign.seats.filter(is_master=True).first()


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    name = factory.Sequence("Person {}".format)
    username = None
    # None makes a password that nothing matches, as for someone who joined by typing a name.
    password = factory.Transformer(None, transform=make_password)


class CampaignFactory(factory.Factory):
    """With a seat for its game master: see `master_of`."""

    class Meta:
        model = Campaign

    owner = factory.SubFactory(UserFactory, may_create_campaigns=True)
    name = factory.Sequence("Campaign {}".format)
    game = "solar_blades"
    time_zone = "UTC"
    options = ()

    @classmethod
    def _create(cls, model_class, owner, name, game, time_zone, options):
        return campaigns.create_campaign(owner, name, game, time_zone, options).campaign


class SeatFactory(factory.Factory):
    """A player who has joined by the invite. Without a `user`, joining makes one."""

    class Meta:
        model = Seat

    campaign = factory.SubFactory(CampaignFactory)
    user = None
    name = factory.Sequence("Player {}".format)

    @classmethod
    def _create(cls, model_class, campaign, user, name):
        return seats.join(campaign, user, name)


class AdventureFactory(factory.Factory):
    """Planned, and so known only to the game master. `BareTable.play` runs one."""

    class Meta:
        model = Adventure

    campaign = factory.SubFactory(CampaignFactory)
    title = factory.Sequence("Adventure {}".format)
    summary = ""

    @classmethod
    def _create(cls, model_class, campaign, title, summary):
        adventure = model_class()
        adventures.save_adventure(master_of(campaign), adventure, title, summary)
        return adventure


class NoteFactory(factory.Factory):
    """Private unless `shared`. It may be about an `adventure` or a `figure`."""

    class Meta:
        model = Note

    author = factory.SubFactory(SeatFactory)
    title = factory.Sequence("Note {}".format)
    text = "Get in, and get out."
    shared = False
    editable = False

    @classmethod
    def _create(cls, model_class, author, title, text, shared, editable, **about):
        note = model_class(**about)
        notes.create(author, note, title, text, shared=shared, editable=editable)
        return note


class HeroFactory(factory.Factory):
    """A Solar Blades character, who is Kaylia in all that is not given."""

    class Meta:
        model = Hero

    player = factory.SubFactory(SeatFactory)

    @classmethod
    def _create(cls, model_class, player, **values):
        return model_class.objects.get(pk=heroes.create(player, **KAYLIA | values).figure_id)


class RaiderFactory(factory.Factory):
    """A Lightraiders character, who is Tamsin in all that is not given. `scores__GO=3` changes one score."""

    class Meta:
        model = Raider

    player = factory.SubFactory(SeatFactory, campaign__game="lightraiders")
    name = "Tamsin"
    scores = factory.Dict(TAMSIN)
    originals = ORIGINALS

    @classmethod
    def _create(cls, model_class, player, name, scores, originals):
        return model_class.objects.get(pk=raiders.create(player, name, scores, originals).figure_id)
