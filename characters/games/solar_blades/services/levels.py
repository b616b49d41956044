from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import NotRequired, TypedDict

from campaign.acts import Act, service
from campaign.exceptions import Refused
from campaign.feed.models import Entry
from campaign.feed.undo import InTheWay
from campaign.models import Campaign
from characters.games.solar_blades import rules
from characters.games.solar_blades.models import Hero, LevelUp
from characters.games.solar_blades.rules.advancement import chance_per_roll, rises
from characters.games.solar_blades.rules.house import HIGHEST_CAP
from characters.games.solar_blades.services.heroes import paying_for
from characters.ledger.writing import By, add_to, expect, fresh, record_edits
from characters.training.services.skills import scores_changed
from rolls.dice_source import Throw
from rolls.kinds import RollKind
from rolls.models import Outcome, Roll
from rolls.services.rolling import record_roll


class ImprovementFacts(TypedDict):
    attribute: rules.Attribute
    face: int
    before: int
    after: int


class LevelUpFacts(TypedDict):
    milestone: bool
    level: int
    chosen: rules.Attribute
    typed: bool
    rolls: list[ImprovementFacts]
    improved: NotRequired[list[str]]


class ImprovementRoll(RollKind):
    """Stored like any roll, for the history and the statistics. The feed shows the level-up's card instead."""

    name = "solar_improvement"
    title = "Improvement Roll"
    template = "solar_blades/cards/improvement.html"
    required_fields = ("score", "total", "chance")
    voidable = False

    def expected_dice(self, roll: Roll) -> list[int]:
        return [20]

    def judge(self, roll: Roll) -> None:
        assert roll.score is not None
        # No die is rolled for a score at the campaign's cap, so a roll can be judged without knowing the cap.
        roll.total, roll.chance = roll.face, float(chance_per_roll(roll.score, cap=HIGHEST_CAP))
        roll.outcome = Outcome.SUCCESS if rises(roll.face, roll.score, HIGHEST_CAP) else Outcome.FAILURE


@service
def level_up(act: Act, hero: Hero, level: int, chosen: str, faces: Sequence[int] = ()) -> Entry:
    """Naming the `level` to reach makes a second tab or the Back button get the first result again."""
    hero = fresh(act, hero)
    if taken := hero.level_ups.filter(level=level, undone=False).first():
        return taken.entry
    if level != hero.level + 1 or not hero.level_is_due:
        raise Refused(f"Level {level} is not due. {hero} is at {hero.standing}.")
    archetype, throw = hero.require_archetype(), Throw(faces=faces)
    improvement = rules.improve(hero.scores, hero.archetype, chosen, throw.draw, hero.house)
    throw.finish(act.campaign)
    gain = archetype.vitality
    rises_by = {made.attribute.value: 1 for made in improvement.rolls if made.after > made.before}
    edits = [
        expect(hero, "level", level - 1, f"{hero} is not at Level {level - 1}."),
        *paying_for(hero, By(1)),
        add_to(hero, level=1, max_vitality=gain, vitality=gain, **rises_by),
    ]
    facts = {
        "milestone": True,
        "level": level,
        "chosen": chosen,
        "typed": bool(faces),
        "rolls": list(map(asdict, improvement.rolls)),
        "improved": archetype.gains_at(level),
    }
    entry = record_edits(act, f"Reached Level {level}", *edits, kind="level_up", data=facts)
    LevelUp.objects.create(entry=entry, hero=hero, level=level)
    scores_changed(act, hero, entry)
    for made, die in zip(improvement.rolls, throw.thrown, strict=True):
        roll = Roll(
            kind=ImprovementRoll.name,
            tested=made.attribute.label,
            label="Improvement Roll",
            score=made.before,
        )
        record_roll(act, roll, Throw.of_thrown(die, about=entry, audience=entry.audience), hero, quiet=True)
    return entry


def level_up_corrected(act: Act, entry: Entry, correction: Entry) -> None:
    """The old dice stay in the feed, so a second try is never hidden."""
    taken = entry.level_up
    other = taken.hero.level_ups.filter(level=taken.level, undone=False).exclude(pk=taken.pk).first()
    if other and not entry.struck:
        raise InTheWay(act.seat, other.entry, "That Level has been taken again. Undo it first.")
    LevelUp.objects.filter(pk=taken.pk).update(undone=entry.struck)


def audit(campaign: Campaign) -> Iterator[str]:
    for taken in LevelUp.objects.filter(hero__campaign=campaign).select_related("hero", "entry"):
        if taken.undone != taken.entry.struck or (not taken.undone and taken.level > taken.hero.level):
            yield f"{taken.hero}: the level-up to Level {taken.level} disagrees with the ledger"
