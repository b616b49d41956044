from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar

from django.db import models
from django.urls import reverse

from campaign.models import Figure
from campaign.models.base import MAX_TEXT
from characters.combat.models import Opponent
from characters.games.solar_blades.models import Hero
from characters.games.solar_blades.rules import vehicles
from characters.gear.models import Holding, Item
from characters.ledger.models import Stat
from characters.library.validators import validate_dice
from characters.sheets.models import Character, Combatant
from rolls.models import Roll

VESSEL_STATS = {
    "max_vitality": Stat("Maximum Hull", low=1, public=True),
    "vitality": Stat("Hull", public=True),
    "scale": Stat("Scale", words=vehicles.SCALES, public=True),
    "maneuverability": Stat("Maneuverability", high=30, public=True),
    "armour": Stat("Armour", words=vehicles.ARMOURS, public=True),
    "shields": Stat("Shields", high=99, public=True),
    "durability": Stat("Durability", high=99, public=True),
    "targeting": Stat("Targeting", high=99, public=True),
    "destruction": Stat("Destruction", high=99, public=True),
    "comms_out": Stat("Communications", words=("working", "out"), public=True),
    "discharge": Stat("Electrical discharge", words=("over", "begun"), public=True),
    "fire": Stat("Fire", words=("out", "burning"), public=True),
    "leak": Stat("Radiation leak", words=("sealed", "begun"), public=True),
    "notes": Stat("Notes", is_text=True, shown=False),
}
FAULT_NAMES = {
    "comms_out": "Communications out",
    "discharge": "Electrical discharge",
    "fire": "Fire",
    "leak": "Radiation leak",
}


class Sort(models.TextChoices):
    """Of a ship's weapon."""

    ORDINARY = "", "Ordinary"
    ELECTROMAGNETIC = "electromagnetic", "Electromagnetic"
    TORPEDO = "torpedo", "Proton torpedo"


class Vessel(models.Model):
    """What the ships of both sides have. Their Hull is a combatant's Vitality."""

    scale = models.IntegerField(default=0)
    maneuverability = models.IntegerField(default=0)
    shields = models.IntegerField(default=0)
    durability = models.IntegerField(default=0)
    targeting = models.IntegerField(default=0)
    destruction = models.IntegerField(default=0)
    comms_out = models.IntegerField(default=0)
    discharge = models.IntegerField(default=0)
    fire = models.IntegerField(default=0)
    leak = models.IntegerField(default=0)
    # Saves pages the query for evading, for a ship that has never evaded.
    has_evaded = models.BooleanField(default=False)

    if TYPE_CHECKING:
        armour: Any

    class Meta:
        abstract = True

    def armour_among(self, items: Iterable[Item]) -> int:
        return vehicles.reduction(self.armour, self.shields)

    @property
    def scale_name(self) -> str:
        return vehicles.SCALES[self.scale]

    @property
    def armour_name(self) -> str:
        return vehicles.ARMOURS[self.armour]

    @property
    def handling(self) -> int:
        """Its Maneuverability in its armour."""
        return vehicles.capped_maneuverability(self.maneuverability, self.armour_name)

    @property
    def handling_words(self) -> str:
        capped = f" ({self.maneuverability}, capped by {self.armour_name} armour)"
        return f"Maneuverability {self.handling}{capped if self.handling < self.maneuverability else ''}"

    @property
    def faults(self) -> dict[str, str]:
        return {stat: name for stat, name in FAULT_NAMES.items() if getattr(self, stat)}

    def explain(self, stat: str) -> list[str]:
        sentences = {
            "vitality": "Lost Hull brings no penalty while any is left. At 0, the Overlord says what happens.",
            "scale": f"{self.scale_name}. Armour and shields double for each Scale that an attacker is smaller.",
            "maneuverability": f"Piloting tests the lower of the pilot's Agility and {self.handling_words}.",
            "armour": f"{self.armour_name.capitalize()}: it takes {self.armour} off all but electromagnetic damage.",
            "shields": "They come off all damage, as well as armour.",
            "durability": "A Durability Roll passes on a d6 of this or less. Boosting forces one.",
            "targeting": "It is in no roll by itself. If it helps the gunners, give the ship a condition.",
            "destruction": "Each critical hit adds 1. It is the Difficulty of a repair, and what a fire adds.",
        }
        return [sentences[stat]] if stat in sentences else []


class Ship(Vessel, Figure, Combatant):  # noqa: DJ008
    """One of the crew's."""

    armour = models.IntegerField(default=0)
    notes = models.TextField(max_length=MAX_TEXT, blank=True)
    serving = models.IntegerField(default=0)
    lost = models.IntegerField(default=0)

    stats: ClassVar[dict[str, Stat]] = (
        Combatant.stats
        | VESSEL_STATS
        | {
            "serving": Stat("Place", words=("out of service", "in service"), public=True, shown=False),
            "lost": Stat("Fate", words=("not lost", "lost"), public=True, shown=False),
        }
    )

    held: dict[type[Holding], list[Any]]
    """Set by `pages.HELD`."""

    class Meta:
        ordering = ["id"]

    def get_absolute_url(self) -> str:
        return reverse("solar_blades:ship", args=[self.campaign.key, self.key])

    @property
    def absence(self) -> str:
        """Why it is not in play, or nothing if it is."""
        return "" if self.serving else f"{self} {'has been lost' if self.lost else 'is laid up'}."


class EnemyShip(Vessel, Opponent):  # noqa: DJ008
    """Its `rank` is its Crew Level, and each of its attacks has its `Sort` in `against`."""

    stats: ClassVar[dict[str, Stat]] = (
        Opponent.stats | VESSEL_STATS | {"rank": Stat("Crew Level", high=99, public=True)}
    )

    def label_of(self, name: str) -> str:
        return self.stats[name].label

    def is_public(self, name: str) -> bool:
        """Anyone can see how large it is, and what critical hits have done to it."""
        return not self.hidden if name in ("scale", "destruction", *FAULT_NAMES) else super().is_public(name)


class ShipWeapon(Holding):
    damage = models.CharField(max_length=100, blank=True, validators=[validate_dice])
    sort = models.CharField(max_length=20, choices=Sort, blank=True)
    # Only torpedoes are counted.
    left = models.IntegerField(default=0)

    stats: ClassVar[dict[str, Stat]] = Holding.stats | {
        "damage": Stat("damage", is_text=True),
        "sort": Stat("sort", is_text=True),
        "left": Stat("left", high=99),
    }

    @property
    def dice(self) -> str:
        return dice_of(self.damage, self.sort)

    @property
    def is_spent(self) -> bool:
        return self.sort == Sort.TORPEDO and not self.left

    @property
    def is_rapid(self) -> bool:
        return self.sort != Sort.TORPEDO

    @property
    def details(self) -> str:
        remark = {Sort.ELECTROMAGNETIC.value: "electromagnetic", Sort.TORPEDO.value: f"{self.left} left"}
        return ", ".join(filter(None, [self.dice, remark.get(self.sort)]))


def dice_of(damage: str, sort: str) -> str:
    return damage or (vehicles.TORPEDO_DAMAGE if sort == Sort.TORPEDO else "")


class Post(models.TextChoices):
    PILOT = "pilot"
    GUNNER = "gunner"
    ENGINEER = "engineer"


class StationQuerySet(models.QuerySet["Station"]):
    def manned(self) -> "StationQuerySet":
        """A character who is out of play leaves theirs empty until they return."""
        return self.filter(hero__status=Character.Status.ACTIVE, hero__spare=False)


class Station(models.Model):
    ship = models.ForeignKey(Ship, models.CASCADE, related_name="stations")
    hero = models.ForeignKey(Hero, models.CASCADE, related_name="+")
    post = models.CharField(max_length=10, choices=Post)

    objects = StationQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["ship", "hero", "post"], name="one_station_of_a_kind_each"),
            models.UniqueConstraint(fields=["ship"], condition=models.Q(post="pilot"), name="one_pilot"),
        ]

    def __str__(self) -> str:
        return f"{self.hero}, {self.post}"


class ShipRoll(models.Model):
    """The ship that a roll was made in."""

    roll = models.OneToOneField(Roll, models.CASCADE, primary_key=True, related_name="+")
    ship = models.ForeignKey(Figure, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.roll} in {self.ship}"
