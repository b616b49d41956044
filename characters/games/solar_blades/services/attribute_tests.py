"""Attribute Tests, and the attacks and Sanity tests that are made with them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, TypedDict

from campaign.acts import Act, master_service, service
from campaign.exceptions import Refused
from campaign.feed.models import Audience, Entry
from campaign.models import Figure
from characters.combat.models import Opponent
from characters.combat.services.damage import WeaponFacts
from characters.combat.services.opponents import require_standing
from characters.effects.lookup import bearing_on, kept
from characters.effects.rules import Effect
from characters.figure_kinds import kind_of
from characters.games.solar_blades import rules
from characters.games.solar_blades.models import Hero
from characters.games.solar_blades.rules import d20
from characters.games.solar_blades.rules import sheet as sheet_rules
from characters.games.solar_blades.rules.effects import EXTRA_SHOT, SHOOTING, terms_with, tested_by
from characters.games.solar_blades.services.affecting import AffectedFacts, throw_with_effects, unaffected
from characters.gear.models import HoldingRoll, Item
from characters.gear.services import still_held
from characters.ledger import writing
from characters.ledger.writing import fresh
from characters.sheets.services import require_in_play
from rolls.dice_source import Throw
from rolls.kinds import RollKind
from rolls.models import Mode, Outcome, Roll
from rolls.requests import services as requests
from rolls.requests.models import Request
from rolls.services.rolling import record_roll

ONLY_SHOOTING = "Extra shots are for a shooting weapon. Set them back to 0."
NO_REPAIRS = "Only a character with I Can Fix This makes repairs at half Difficulty."


class Why(TypedDict, total=False):
    """How the Difficulty came about."""

    base: int
    hit_dice: int
    powerful: int
    repair: bool


class D20Facts(WeaponFacts, AffectedFacts, total=False):
    why: Why
    capped: bool
    cancelled: bool
    wielded: str
    shots: int


class TestFacts(D20Facts):
    attribute: rules.Attribute


class SanityFacts(TestFacts):
    loss: str


@dataclass(frozen=True)
class Circumstances:
    difficulty: int = 0
    mode: str = Mode.PLAIN
    hit_dice: int = 0
    """Of the opponent acted against."""
    repair: bool = False
    label: str = ""
    hidden: bool = False
    target: Figure | None = None
    cancelled: bool = False
    """It is plain because it has a die of each kind, so that one more changes nothing."""
    shots: int = 1
    aboard: Figure | None = None
    """The ship that it is rolled in, whose conditions count too."""
    limit: int | None = None
    """The most that the score can be."""

    @classmethod
    def of(cls, terms: Roll | Request) -> "Circumstances":
        """Those of an earlier roll or of a request. An amended Difficulty has lost its `why`, and stands whole."""
        why = terms.detail.get("why", {})
        (difficulty, mode), shots = unaffected(terms), terms.detail.get("shots", 1)
        return cls(
            why.get("base", max(0, difficulty - EXTRA_SHOT * (shots - 1))),
            mode,
            why.get("hit_dice", 0),
            why.get("repair", False),
            terms.label,
            terms.difficulty_hidden,
            terms.target,
            mode == Mode.PLAIN and terms.detail.get("cancelled", False),
            shots,
        )

    def difficulty_for(self, hero: Hero) -> int:
        total = self.difficulty + rules.powerful_opponent(self.hit_dice, hero.level)
        total = sheet_rules.repair_difficulty(total) if self.repair else total
        return total + EXTRA_SHOT * (self.shots - 1)

    def labelled(self, label: str) -> "Circumstances":
        return replace(self, label=", ".join(filter(None, [label, self.label])))


def make_test(
    act: Act,
    hero: Hero,
    tested: str,
    score: int,
    how: Circumstances,
    throw: Throw,
    *,
    kind: str,
    **detail: Any,
) -> Entry:
    """Roll any d20 test against a score. `kind` names a `D20Test` that is registered."""
    powerful = rules.powerful_opponent(how.hit_dice, hero.level)
    if how.hit_dice or how.repair:
        detail["why"] = {
            "base": how.difficulty,
            "hit_dice": how.hit_dice,
            "powerful": powerful,
            "repair": how.repair,
        }
    if how.shots > 1:
        detail["shots"] = how.shots
    if how.cancelled:
        detail["cancelled"] = True
    roll = Roll(
        kind=kind,
        tested=tested,
        label=how.label,
        score=score,
        difficulty=how.difficulty_for(hero),
        difficulty_hidden=how.hidden,
        mode=how.mode,
        target=how.target,
        detail=detail,
    )
    bearing = bearing_on([hero, how.aboard], [how.target], tested_by(detail))
    throw_with_effects(roll, throw, bearing, cancelled=how.cancelled, limit=how.limit)
    return record_roll(act, roll, throw, hero)


class D20Test(RollKind):
    template = "solar_blades/cards/test.html"
    facts: ClassVar[type] = D20Facts
    required_fields = ("score", "total", "chance")
    has_difficulty = True
    paired_die = 20
    switchable = True
    rule: d20.Judge = staticmethod(d20.outcome)
    has_consequences = False
    """It is an attack, whose critical or fumble gives the choices in `consequences.py`."""

    def modifier(self, roll: Roll) -> int:
        return roll.difficulty or 0

    def settle(self, act: Act, roll: Roll, correction: Entry | None = None) -> None:
        if roll.detail.get("weapon") and roll.target:
            kind_of(roll.target).settle_attack(act, roll, correction)

    def effects_on_answer(self, request: Request, figure: Figure) -> Sequence[Effect]:
        return bearing_on([figure], [request.target], tested_by(request.detail))

    def chance_of_answer(self, request: Request, hero: Hero, score: int) -> float:
        how, bearing = Circumstances.of(request), self.effects_on_answer(request, hero)
        return float(d20.chance(*terms_with(score, how.difficulty_for(hero), how.mode, bearing)))

    def score_of_answer(self, request: Request, hero: Hero) -> int | None:
        return None

    def chances_without(self, request: Request, figure: Figure, choices: Sequence[Collection[str]]) -> list[float]:
        hero, how = Hero.objects.get(pk=figure.pk), Circumstances.of(request)
        if (score := self.score_of_answer(request, hero)) is None:
            return []
        bearing, difficulty = self.effects_on_answer(request, hero), how.difficulty_for(hero)
        return [float(d20.chance(*terms_with(score, difficulty, how.mode, kept(bearing, each)))) for each in choices]

    def can_be_spent(self, roll: Roll) -> bool:
        return "weapon" not in roll.detail or roll.outcome == Outcome.FUMBLE

    def expected_dice(self, roll: Roll) -> list[int]:
        # A second die stays in the list after an amendment has made the roll plain.
        return [20] if roll.mode == Mode.PLAIN and len(roll.dice) < 2 else [20, 20]

    def judge(self, roll: Roll) -> None:
        score, modifier = roll.score or 0, self.modifier(roll)
        if not roll.switched:
            roll.chosen = roll.faces.index(d20.counting_face(self.rule, roll.faces, score, modifier, roll.mode))
        roll.total = roll.face
        roll.outcome = self.rule(roll.face, score, modifier)
        roll.chance = float(d20.chance(score, modifier, roll.mode, self.rule))


class AttributeTest(D20Test):
    name = "solar_test"
    title = "Attribute Test"
    facts: ClassVar[type] = TestFacts
    request_facts: ClassVar[type] = TestFacts
    repeatable = True

    def _again(self, act: Act, terms: Roll | Request, figure: Figure, throw: Throw) -> Entry:
        hero = Hero.objects.get(pk=figure.pk)
        worked_out = ("why", "capped", "affected", "cancelled", "shots")
        extra = {name: value for name, value in terms.detail.items() if name not in worked_out}
        return test_attribute(act, hero, extra.pop("attribute"), Circumstances.of(terms), throw, self.name, **extra)

    def repeat(self, act: Act, roll: Roll, throw: Throw) -> Entry:
        assert roll.entry.figure
        return self._again(act, roll, roll.entry.figure, throw)

    def answer(self, act: Act, request: Request, figure: Figure, throw: Throw) -> Entry:
        return self._again(act, request, figure, throw)

    def score_of_answer(self, request: Request, hero: Hero) -> int:
        return hero.score_for_test(request.detail["attribute"])

    def prospects(self, request: Request, figures: Sequence[Figure]) -> list[tuple[int | None, float | None]]:
        how, heroes = Circumstances.of(request), Hero.objects.in_bulk([each.pk for each in figures])
        found: list[tuple[int | None, float | None]] = []
        for hero in (heroes[each.pk] for each in figures):
            score, difficulty = self.score_of_answer(request, hero), how.difficulty_for(hero)
            found.append((difficulty, self.chance_of_answer(request, hero, score)))
        return found


class AttackTest(AttributeTest):
    name = "solar_attack"
    title = "Attack"
    actions_template = "solar_blades/cards/attack_actions.html"
    has_consequences = True

    def repeat(self, act: Act, roll: Roll, throw: Throw) -> Entry:
        assert roll.entry.figure
        if roll.target:
            require_standing(roll.target)
        weapon = Item.objects.filter(pk__in=HoldingRoll.objects.filter(roll=roll).values("holding")).first()
        if weapon:
            _wielded(act, roll.entry.figure, weapon)
        return _made_with(act, weapon, super().repeat(act, roll, throw))


class SanityTest(AttributeTest):
    name = "solar_sanity"
    title = "Sanity test"
    facts = request_facts = SanityFacts
    actions_template = "solar_blades/cards/sanity_actions.html"


@service
def test_attribute(
    act: Act,
    hero: Hero,
    attribute: str,
    how: Circumstances,
    throw: Throw,
    kind: str = "solar_test",
    **detail: Any,
) -> Entry:
    hero = fresh(act, hero)
    if how.repair and not hero.halves_repairs:
        raise Refused(NO_REPAIRS)
    score, detail["attribute"] = hero.score_for_test(attribute), str(attribute)
    if score != getattr(hero, attribute):
        detail["capped"] = True
    return make_test(act, hero, rules.Attribute(attribute).label, score, how, throw, kind=kind, **detail)


def damage_of(hero: Hero, wielded: str, damage: str) -> str:
    feels_the_pain = hero.has_ability("pain") and wielded == "melee"
    return f"{damage}+1" if damage and feels_the_pain else damage


def _wielded(act: Act, hero: Figure, weapon: Item) -> Item:
    item = still_held(act, weapon)
    if item.figure_id != hero.pk or item.wielded not in sheet_rules.WEAPON_ATTRIBUTES:
        raise Refused(f"{item} is not one of {hero}'s weapons.")
    return item


def _made_with(act: Act, weapon: Item | None, attack: Entry) -> Entry:
    needs = require_in_play(act, Hero.objects.get(pk=attack.figure_id or 0))
    if weapon:
        HoldingRoll.objects.create(roll=attack.roll, holding=weapon)
        needs += writing.apply(act, [writing.expect(fresh(act, weapon), "held", 1, f"{weapon} is gone.")])
    return writing.attach(act, attack, needs)


@service
def attack(
    act: Act, hero: Hero, weapon: Item | None, target: Opponent | None, how: Circumstances, throw: Throw
) -> Entry:
    """With no weapon, an unarmed attack. With several shots, a roll for each, of which it returns the last."""
    hero = fresh(act, hero)
    name, wielded, damage = "Unarmed", "melee", sheet_rules.UNARMED
    if weapon:
        item = _wielded(act, hero, weapon)
        name, wielded, damage = item.name, item.wielded, item.damage
    if target:
        target = require_standing(target)
        how = replace(how, hit_dice=target.rank, target=target)
    how = how.labelled(f"{name} at {target}" if target else name)
    attribute = sheet_rules.WEAPON_ATTRIBUTES[wielded]
    facts = {"weapon": name, "damage": damage_of(hero, wielded, damage), "wielded": wielded}
    if how.shots > 1 and wielded != SHOOTING:
        raise Refused(ONLY_SHOOTING)
    for each in throws_of(throw, how.shots):
        entry = _made_with(act, weapon, test_attribute(act, hero, attribute, how, each, AttackTest.name, **facts))
    return entry


def throws_of(throw: Throw, shots: int) -> list[Throw]:
    """Real dice are shared out among the shots in order."""
    if shots == 1:
        return [throw]
    each, spare = divmod(len(throw.faces), shots)
    if spare:
        raise Refused(f"Type the faces of all {shots} shots, in order, with commas between them.")
    return [replace(throw, faces=throw.faces[n * each : (n + 1) * each], shot=n + 1) for n in range(shots)]


@service
def answer_as(
    act: Act,
    request: Request,
    hero: Hero,
    how: Circumstances,
    faces: Sequence[int],
    audience: str = Audience.EVERYONE,
    left_out: Collection[str] = (),
) -> Entry:
    """Answer a request, adding the die and the words that the player set on the sheet. Its Difficulty stands."""
    had_dice = how.cancelled or {request.mode, how.mode} != {Mode.PLAIN}
    request.mode, request.label = d20.net_mode(request.mode, how.mode), how.labelled(request.label).label
    if had_dice and request.mode == Mode.PLAIN:
        request.detail["cancelled"] = True
    return requests.answer(act, request, hero, faces, audience, left_out)


@service
def test_sanity(act: Act, hero: Hero, horror: str, how: Circumstances, throw: Throw) -> Entry:
    how, loss = how.labelled(f"Sanity, something {horror}"), sheet_rules.SANITY_LOSS[horror]
    return test_attribute(act, hero, rules.Attribute.WILLPOWER, how, throw, SanityTest.name, loss=loss)


@master_service
def ask(
    act: Act, figures: Sequence[Figure], attribute: str, how: Circumstances, audience: str, horror: str = ""
) -> Entry:
    """With a `horror`, a Sanity test."""
    request = Request(
        kind=SanityTest.name if horror else AttributeTest.name,
        tested=rules.Attribute(attribute).label,
        label=how.labelled(f"Sanity, something {horror}" if horror else "").label,
        difficulty=how.difficulty,
        difficulty_hidden=how.hidden,
        mode=how.mode,
        target=how.target,
        audience=audience,
        detail={"attribute": str(attribute)},
    )
    if horror:
        request.detail["loss"] = sheet_rules.SANITY_LOSS[horror]
    if how.hit_dice:
        request.detail["why"] = {"hit_dice": how.hit_dice}
    return requests.ask(act, request, figures)
