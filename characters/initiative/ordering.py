"""The ways to order turns. Neither game gives one, so all are rulings, and the Rules page lists them."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.acts import Act, master_service
from campaign.feed.models import Audience, Entry
from campaign.models import Campaign, Figure
from characters.combat.tactics import Speed
from characters.figure_kinds import kind_of
from characters.initiative.models import Method, Preference
from characters.rulebook import rulebook
from rolls import dice_source


def method_of(campaign: Campaign) -> Method:
    stored = Preference.objects.filter(campaign=campaign).values_list("method", flat=True).first()
    return Method(stored or Method.HAND)


def remember(act: Act, method: str) -> None:
    Preference.objects.update_or_create(campaign=act.campaign, defaults={"method": method})


@master_service
def choose(act: Act, method: str) -> Entry:
    remember(act, method)
    return act.refresh_pages(audience=Audience.MASTERS)


def speed_under(method: str, speed: Speed, *, is_foe: bool) -> Speed:
    """What counts of a figure's speed. The highest total goes first, and a die of 0 is not thrown."""
    if method == Method.ROLL:
        return speed
    if method == Method.SCORE:
        return Speed(speed.score, 0)
    return Speed(int(is_foe == (method == Method.OPPONENTS_FIRST)), 0)


@dataclass(frozen=True)
class Standing:
    figure: Figure
    score: int = 0
    face: int = 0

    def __str__(self) -> str:
        if self.face:
            return f"{self.figure} {self.face + self.score} ({self.face} + {self.score})"
        return f"{self.figure} {self.score}"


@dataclass(frozen=True)
class Order:
    method: str
    standings: list[Standing]

    @property
    def figures(self) -> list[Figure]:
        return [each.figure for each in self.standings]

    @property
    def working(self) -> str:
        """For game masters. Empty if the order comes from no numbers."""
        if self.method not in (Method.SCORE, Method.ROLL):
            return ""
        return f"Order {Method(self.method).label}: {', '.join(map(str, self.standings))}."

    @property
    def announcement(self) -> str:
        """Players learn the party's rolls, and no opponent's: that would tell its rank, or that it is there."""
        rolls = [str(each) for each in self.standings if each.face and not each.figure.kind.is_foe]
        return f"A fight begins. The party's order rolls: {', '.join(rolls)}." if rolls else "A fight begins."


def _speeds(campaign: Campaign, figures: Sequence[Figure]) -> dict[int, Speed]:
    game, ids = rulebook(campaign), [each.pk for each in figures]
    return {
        row.pk: kind.speed(game, row)
        for kind in {kind_of(each) for each in figures}
        for row in kind.sheet_model(campaign).objects.filter(pk__in=ids, role=kind.role)
    }


def arrange(campaign: Campaign, figures: Sequence[Figure], method: str) -> Order:
    """A tie goes to the party, and then to whoever was listed first."""
    if method == Method.HAND:
        return Order(method, [Standing(each) for each in figures])
    speeds, standings = _speeds(campaign, figures), []
    for figure in figures:
        speed = speed_under(method, speeds[figure.pk], is_foe=figure.kind.is_foe)
        standings.append(Standing(figure, speed.score, dice_source.random_face(speed.die) if speed.die else 0))
    return Order(method, sorted(standings, key=lambda each: (-each.score - each.face, each.figure.kind.is_foe)))
