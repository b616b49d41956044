"""The steps of a random history that bring prepared things into play."""

from campaign.models import Adventure
from characters.encounters.models import Encounter, Loot, Member, Parcel
from characters.encounters.services import parcels, starting
from characters.library.bringing import Group, bring_out
from tests.encounters.support import in_library
from tests.support.history import Skip, weighted


def any_adventure(run):
    return Adventure.objects.filter(campaign=run.campaign).first()


@weighted(2)
def start_encounter(random, history):
    name, hidden = f"Wolf pack {len(history.log)}-{random.randint(1, 9999)}x", random.random() < 0.3

    def play(run):
        encounter = Encounter.objects.create(adventure=any_adventure(run), name=name)
        Member.objects.create(encounter=encounter, opponent=in_library(run, name), count=2, hidden=hidden)
        return starting.start(run.master, encounter)

    return play


def hide_spy(random, history):
    name = f"Spy {len(history.steps)}x"
    return lambda run: bring_out(run.master, [Group(in_library(run, name))])


def show_namesake(random, history):
    """One for each spy: a second would keep its number when the first is undone."""
    number = history.earlier("hide_spy")
    if history.numbers_of("hide_spy", "show_namesake")[-1] != number:
        raise Skip
    return lambda run: bring_out(run.master, [Group(in_library(run, f"Spy {number}x"), hidden=False)])


def give_parcel(random, history):
    name = f"Gem {len(history.steps)}"

    def play(run):
        parcel = Parcel.objects.create(adventure=any_adventure(run), name="Hoard")
        loot = [Loot.objects.create(parcel=parcel, name=name, quantity=2, is_money=each) for each in (False, True)]
        return parcels.give(run.master, parcel, loot, run.first)

    return play


MOVES = [start_encounter, hide_spy, show_namesake, give_parcel]
