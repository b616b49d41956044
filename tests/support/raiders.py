"""The fixed cast of the Lightraiders and Ability XP tests."""

from characters.games.lightraiders.models import Enchantment, Settings, WordRune
from characters.games.lightraiders.services import checks, combat
from characters.games.lightraiders.services.checks import Level
from characters.gear import services as holdings
from characters.training.models import Award
from characters.training.ratings import AbilityList
from characters.training.rules import Definition, Kind
from characters.training.services import lists, xp
from rolls.dice_source import Throw
from tests.support.cast import BareTable, Table, now
from tests.support.factories import ORIGINALS, TAMSIN, RaiderFactory

# Faces that pass and fail any check on the house grid.
PASS, FAIL = 1, 100


class Training:
    def rating(self, code="WM", who=None):
        return AbilityList(self.campaign).rating(now(who or self.learner), code)

    def standing(self, code="WM", who=None):
        """Such as ("1 of 6", 19)."""
        rating = self.rating(code, who)
        return rating.reads, rating.xp

    def award(self, points, code="WM", who=None):
        entry = xp.award(self.master, [who or self.learner], code, points, "practice")
        return Award.objects.get(grant=entry)


class RaiderTable(Training, BareTable):
    """Lightraiders, on the house grid unless told otherwise: Ana plays `tamsin` and Ben plays `corwin`."""

    def __init__(self, name="Dawn Road", house_grid=True, **kwargs):
        super().__init__("lightraiders", name, **kwargs)
        self.configure(house_grid=house_grid)
        self.tamsin = self.learner = self.raider(self.ana, "Tamsin")
        self.corwin = self.raider(self.ben, "Corwin", ["WM", "TE", "CA", "LBOW", "DAGGER", "SPEAR"])

    def configure(self, **values):
        Settings.objects.filter(campaign=self.campaign).update(**values)

    def raider(self, seat, name, originals=ORIGINALS, **scores):
        return RaiderFactory(player=seat, name=name, scores=TAMSIN | scores, originals=originals)

    def check(self, face=PASS, code="WM", *, dl=1, hidden=False, audience="everyone", who=None):
        who = who or self.tamsin
        return checks.check(who.player, who, code, Level(dl, hidden), Throw(audience, [face]))

    def attack(self, code, ours=10, theirs=1, *, enemy=None, battle_ability=0):
        return combat.attack(self.ana, self.tamsin, code, enemy, battle_ability, Throw(faces=[ours, theirs]))


class PilotTable(Training, Table):
    """Solar Blades with Ability XP. Kaylia's potential is 11 in Piloting and 10 with the Lance."""

    def __init__(self, **kwargs):
        super().__init__(options=["ability_xp"], **kwargs)
        self.learner = self.kaylia
        piloting = Definition("PILOT", "Piloting", Kind.OPTIONAL, "(AGI + INT) / 2")
        lance = Definition("LANCE", "Lance", Kind.WEAPON, "(PHY + AGI) / 2", "1d8")
        lists.revise(self.master, lists.Revision([piloting, lance]))


GREED = {"name": "Greed", "dl": 5, "code": "CO", "rune": "Moth and Rust"}


def enchanted(table):
    """The sin enchantment of a hidden enemy. Tamsin knows its WordRune."""
    holdings.add(table.ana, table.tamsin, WordRune, {"name": "moth and rust"})
    holdings.add(table.master, table.opponent("Grimwyrm", hidden=True), Enchantment, GREED)
    return Enchantment.objects.get(figure__campaign=table.campaign)
