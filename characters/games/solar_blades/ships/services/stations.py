"""What all rolls at a ship's stations share."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar

from campaign.acts import Act
from campaign.exceptions import Refused
from campaign.feed.models import Entry
from campaign.models import Figure
from characters.combat.services.opponents import require_standing
from characters.figure_kinds import sheet_of
from characters.games.solar_blades.models import Hero
from characters.games.solar_blades.rules import Attribute
from characters.games.solar_blades.services.attribute_tests import Circumstances, D20Facts, D20Test, make_test
from characters.games.solar_blades.ships.models import Post, Ship, ShipRoll
from characters.games.solar_blades.ships.services.keeping import in_service
from characters.ledger.writing import fresh
from rolls.dice_source import Throw
from rolls.kinds import ROLL_KINDS
from rolls.models import Roll

ATTRIBUTES = {Post.PILOT: Attribute.AGILITY, Post.GUNNER: Attribute.AGILITY, Post.ENGINEER: Attribute.INTELLECT}


class StationFacts(D20Facts, total=False):
    attribute: Attribute
    task: str
    """A word by which an effect can pick it out."""


class StationTest(D20Test):
    facts: ClassVar[type] = StationFacts

    def settle(self, act: Act, roll: Roll, correction: Entry | None = None) -> None:
        # A new roll is settled again once it has been tied to its ship.
        if ship := ship_of(act, roll):
            self.settle_aboard(act, roll, ship, correction)

    def settle_aboard(self, act: Act, roll: Roll, ship: Any, correction: Entry | None) -> None:
        super().settle(act, roll, correction)


def ship_of(act: Act, roll: Roll) -> Any:
    link = ShipRoll.objects.filter(roll=roll).select_related("ship").first()
    return link and sheet_of(act.campaign, link.ship)


def made_in(act: Act, ship: Figure, entry: Entry) -> Entry:
    ShipRoll.objects.create(roll=entry.roll, ship=ship)
    ROLL_KINDS[entry.roll.kind].settle(act, entry.roll)
    return entry


def aimed(how: Circumstances, label: str) -> Circumstances:
    """Against a target, whose Crew Level or HD count against the roller's Level."""
    if how.target is None:
        return how.labelled(label)
    target = require_standing(how.target)
    return replace(how, hit_dice=target.rank, target=target).labelled(f"{label} at {target}")


@dataclass(frozen=True)
class CrewMember:
    """A character at a station, both as they are under the lock."""

    ship: Ship
    hero: Hero
    post: Post

    @classmethod
    def at(cls, act: Act, ship: Figure, hero: Figure, post: Post) -> "CrewMember":
        hand = cls(in_service(act, ship), fresh(act, Hero(pk=hero.pk)), post)
        if not hand.ship.stations.manned().filter(hero=hero.pk, post=post).exists():
            raise Refused(f"{hand.hero} is not at the {post}'s station of {hand.ship}. Take it first.")
        return hand

    @property
    def score(self) -> int:
        return self.hero.score_for_test(ATTRIBUTES[self.post])

    @property
    def limit(self) -> int | None:
        return self.ship.handling if self.post == Post.PILOT else None

    @property
    def working(self) -> str:
        """Where the score comes from."""
        attribute = ATTRIBUTES[self.post]
        own = f"{attribute.label} {self.score}{' in armour' if self.score < getattr(self.hero, attribute) else ''}"
        return f"The lower of {own} and {self.ship.handling_words}" if self.post == Post.PILOT else own

    def roll(self, act: Act, kind: str, tested: str, how: Circumstances, throw: Throw, **facts: Any) -> Entry:
        own = getattr(self.hero, ATTRIBUTES[self.post])
        is_limited = min(self.score, own if self.limit is None else self.limit) < own
        lines = [self.working] if is_limited else []
        lines += facts.pop("explained", ())
        if how.repair:
            lines.append("The Smart repair at half Difficulty")
        how = replace(how, aboard=self.ship, limit=self.limit)
        facts |= {"attribute": ATTRIBUTES[self.post].value, "explained": lines}
        return made_in(act, self.ship, make_test(act, self.hero, tested, self.score, how, throw, kind=kind, **facts))
