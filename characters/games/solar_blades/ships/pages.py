"""What a ship's page shows: its stations, and the odds on their buttons."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.urls import reverse

from campaign.seats.models import Seat
from campaign.templatetags.starledger import as_json, percent
from characters.combat.services import fights
from characters.effects.lookup import effects_of, with_effects
from characters.effects.rules import Effect
from characters.games.solar_blades.models import Hero
from characters.games.solar_blades.odds import TOP_SCORE, chance_table, tables_by_score
from characters.games.solar_blades.rules import d20, vehicles
from characters.games.solar_blades.rules.effects import ATTACKS, SHOOTING, terms_with
from characters.games.solar_blades.rules.sheet import d6_chance, repair_difficulty
from characters.games.solar_blades.ships.effects import BOOSTING, PILOTING, innate_effects
from characters.games.solar_blades.ships.models import Post, Ship, ShipWeapon
from characters.games.solar_blades.ships.services.engineering import SYSTEMS
from characters.games.solar_blades.ships.services.stations import ATTRIBUTES, CrewMember
from characters.gear.held import HeldLists
from characters.gear.models import Condition, Counter, Item
from characters.sheets.models import Character
from characters.table import panels

HELD = HeldLists(weapons=ShipWeapon, conditions=Condition, items=Item, counters=Counter)
# What the rolls at each station can test, besides its Attribute.
TESTED = {Post.PILOT: [PILOTING, ATTACKS], Post.GUNNER: [SHOOTING, ATTACKS], Post.ENGINEER: [BOOSTING]}


@dataclass(frozen=True)
class Button:
    label: str
    view: str
    tests: Sequence[str] = ()
    detail: str = ""
    posts: tuple[str, str] | None = None
    is_aimed: bool = False
    difficulty: int = 0
    box: str = ""
    """The name of a box whose number adds to its Difficulty. That starts at 1."""
    is_repair: bool = False
    is_spent: bool = False
    is_rapid: bool = False


@dataclass
class Console:
    """One character's roller at one station."""

    hand: CrewMember
    ships_effects: list[Effect]
    foes: list[Any]

    def __post_init__(self) -> None:
        ship, hero, post = self.hand.ship, self.hand.hero, self.hand.post
        self.key, self.attribute = f"{post}-{hero.key}", ATTRIBUTES[post].label
        foes, tested = [] if post == Post.ENGINEER else self.foes, [self.attribute, *TESTED[post]]
        self.targets = [(foe, d20.powerful_opponent(foe.rank, hero.level)) for foe in foes]
        borne = [*self.ships_effects, *hero.effects]  # type: ignore[attr-defined]
        self.own_effects = [each for each in borne if each.is_for_bearer and each.covers(tested)]
        faced = ((foe, each) for foe in foes for each in foe.effects if each.covers(tested))
        self.faced_effects = [(foe, each) for foe, each in faced if each.is_for_rival([hero, ship])]
        self.own_score = self.hand.score
        self.limit = TOP_SCORE if self.hand.limit is None else min(self.hand.limit, TOP_SCORE)

    def _offered(self) -> list[Button]:
        ship = self.hand.ship
        if self.hand.post == Post.GUNNER:
            shot = TESTED[Post.GUNNER]
            return [
                Button(
                    each.name,
                    "fire",
                    shot,
                    each.details,
                    ("weapon", each.key),
                    is_aimed=True,
                    is_spent=each.is_spent,
                    is_rapid=each.is_rapid,
                )
                for each in ship.held[ShipWeapon]
            ]
        if self.hand.post == Post.PILOT:
            piloting = [
                Button("Piloting", "pilot", [PILOTING], is_aimed=True),
                Button("Evade", "evade", [PILOTING], box="evasion"),
            ]
            impact = f"{vehicles.ramming_damage(ship.vitality)} each"
            ramming = Button("Ram", "ram", TESTED[Post.PILOT], impact, is_aimed=True)
            return [*piloting, ramming] if self.targets else piloting
        return [
            *(
                Button(f"Repair: {name}", "mend", posts=("fault", stat), difficulty=ship.destruction, is_repair=True)
                for stat, name in ship.faults.items()
                if stat in vehicles.REPAIRABLE
            ),
            Button("Emergency repair", "patch", is_repair=True),
            *(Button(f"Boost {each}", "boost", [BOOSTING], posts=("system", each)) for each in SYSTEMS),
        ]

    def _chance(self, button: Button, tests: list[str], halves: bool) -> float:
        """As the page first stands, with the first target chosen."""
        difficulty, bearing = button.difficulty + (1 if button.box else 0), list(self.own_effects)
        if button.is_aimed and self.targets:
            first, powerful = self.targets[0]
            difficulty += powerful
            bearing += [each for foe, each in self.faced_effects if foe is first]
        difficulty = repair_difficulty(difficulty) if halves else difficulty
        score, *terms = terms_with(self.own_score, difficulty, "plain", [e for e in bearing if e.covers(tests)])
        return float(d20.chance(min(score, self.limit), *terms))

    @cached_property
    def buttons(self) -> list[dict[str, Any]]:
        ship, hero, found = self.hand.ship, self.hand.hero, []
        for button in self._offered():
            tests, halves = [self.attribute, *button.tests], button.is_repair and hero.halves_repairs
            terms = {"score": self.own_score, "limit": self.limit, "tests": tests}
            terms |= {"own": button.difficulty, "box": button.box, "halves": halves, "rapid": button.is_rapid}
            found.append(
                {
                    "button": button,
                    "url": reverse(f"solar_blades:ship_{button.view}", args=[ship.campaign.key, ship.key, hero.key]),
                    "table": as_json(chance_table(min(self.own_score, self.limit)) | terms),
                    "chance": percent(self._chance(button, tests, halves)),
                }
            )
        return found

    @property
    def by_score(self) -> str:
        effects = [*self.own_effects, *(each for _, each in self.faced_effects)]
        return tables_by_score([self.own_score], effects, limit=self.limit)


def ship_page(seat: Seat, ship: Ship) -> dict[str, Any]:
    HELD.read(ship)
    playing = Hero.objects.filter(campaign=ship.campaign_id, status=Character.Status.ACTIVE, spare=False)
    heroes, taken = with_effects(playing), set(ship.stations.values_list("post", "hero"))
    effects, foes = innate_effects(ship, [ship]) + effects_of(ship.held[Condition]), panels.targets_for(seat, [ship])
    stations = []
    for post in Post:
        crew = [each for each in heroes if (post, each.pk) in taken]
        stations.append(
            {
                "post": post,
                "others": [each for each in crew if not seat.runs(each)],
                "consoles": [Console(CrewMember(ship, each, post), effects, foes) for each in crew if seat.runs(each)],
                "free": [each for each in heroes if each not in crew and seat.runs(each)],
            }
        )
    if not seat.is_master:
        stations.sort(key=lambda each: not each["consoles"])
    return {
        "who": ship,
        "stations": stations,
        "foes": foes,
        "fight": panels.fight_for(seat, fights.current(seat.campaign)),
        "own_sheets": [] if seat.is_master else [each for each in heroes if seat.runs(each)],
        "durability_chance": float(d6_chance(ship.durability)),
        "cargo": {"owner": ship, "items": ship.held[Item], "counters": ship.held[Counter]},
    }
