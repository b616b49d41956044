"""Attack and defence. The character throws the d10, the enemy the d8. Its Battle Ability is the Difficulty."""

import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any, ClassVar

from django.db.models import Exists, F, IntegerField, OuterRef, QuerySet
from django.db.models.fields.json import KT
from django.db.models.functions import Cast, Coalesce

from campaign.acts import Act, master_service, service
from campaign.exceptions import Refused
from campaign.feed.models import Audience, Entry
from campaign.models import Figure
from campaign.seats.models import Seat
from characters.combat.models import Attack, Opponent
from characters.combat.services.damage import WeaponFacts
from characters.combat.services.opponents import require_standing
from characters.games.lightraiders import rules
from characters.games.lightraiders.models import Raider
from characters.games.lightraiders.rules.effects import in_attack, in_defence
from characters.games.lightraiders.services.affecting import AffectedFacts, affect, on_each_side, unaffected
from characters.ledger.writing import fresh
from characters.training.ratings import AbilityList
from characters.training.services import lists, weapons, xp
from rolls.dice_source import Throw
from rolls.kinds import RollKind
from rolls.models import Outcome, Roll
from rolls.services.corrections import revise
from rolls.services.rolling import record_roll, reload_roll

SHIELD = "SF"
BATTLE_ABILITY = "Battle Ability"


class ContestFacts(WeaponFacts, AffectedFacts):
    rating: str
    """The name of what the character adds."""


class AttackFacts(ContestFacts, xp.RollFacts):
    pass


class Contest(RollKind):
    """Its outcome and chance are those of whoever made the roll."""

    template = "lightraiders/cards/contest.html"
    facts: ClassVar[type] = ContestFacts
    required_fields = ("score", "difficulty", "total", "chance")
    has_difficulty = True
    difficulty_label = "Battle Ability"
    verdicts: tuple[str, str]
    """The words for a failure and a success."""
    by_enemy = False
    wins: Callable[[int, int, int, int], bool] = staticmethod(rules.defence_holds)
    chance: Callable[[int, int], Fraction] = staticmethod(rules.defence_chance)

    def expected_dice(self, roll: Roll) -> list[int]:
        return [rules.CHARACTER_DIE, rules.ENEMY_DIE]

    def judge(self, roll: Roll) -> None:
        (_, ours, _), (_, theirs, _) = roll.dice
        rating, battle_ability = roll.score or 0, roll.difficulty or 0
        chance = self.chance(rating, battle_ability)
        won = self.wins(ours, rating, theirs, battle_ability) != self.by_enemy
        roll.outcome = Outcome.SUCCESS if won else Outcome.FAILURE
        roll.chance = float(1 - chance if self.by_enemy else chance)
        roll.total = theirs + battle_ability if self.by_enemy else ours + rating

    def settle(self, act: Act, roll: Roll, correction: Entry | None = None) -> None:
        """The first open roll with an enemy shows its Battle Ability, so the sheets can now give odds."""
        path, enemy = ("entry__figure", roll.entry.figure_id) if self.by_enemy else ("target", roll.target_id)
        if enemy and roll.entry.audience == Audience.EVERYONE:
            others = _showing(unaffected(roll)).filter(**{path: enemy}).exclude(pk=roll.pk)
            if not others.exists():
                act.refresh_pages()


class WeaponAttack(Contest):
    name = "lr_attack"
    facts = AttackFacts
    title = "Attack"
    actions_template = "lightraiders/cards/attack_actions.html"
    verdicts = ("Miss", "Hit")
    repeatable = True
    wins = staticmethod(rules.attack_hits)
    chance = staticmethod(rules.attack_chance)

    def settle(self, act: Act, roll: Roll, correction: Entry | None = None) -> None:
        xp.settle_roll(act, roll, correction, is_attack=True)
        super().settle(act, roll, correction)

    def repeat(self, act: Act, roll: Roll, throw: Throw) -> Entry:
        raider = Raider.objects.get(pk=roll.entry.figure_id or 0)
        return attack(act, raider, roll.detail["code"], roll.target, unaffected(roll), throw)


class Defence(Contest):
    name = "lr_defence"
    title = "Defence"
    actions_template = "lightraiders/cards/defence_actions.html"
    verdicts = ("The blow lands", "The shield holds")


class EnemyAttack(Contest):
    name = "lr_enemy_attack"
    title = "Enemy's attack"
    actions_template = WeaponAttack.actions_template
    verdicts = WeaponAttack.verdicts
    by_enemy = True


def _showing(battle_ability: Any) -> QuerySet[Roll]:
    """The open rolls that give this Battle Ability away. A card shows it with conditions and without."""
    added = Coalesce(Cast(KT("detail__affected__added"), IntegerField()), 0)
    rolls = Roll.objects.alias(shown=F("difficulty") - added)
    return rolls.filter(entry__audience=Audience.EVERYONE, shown=battle_ability)


def sized_up(seat: Seat, enemies: list[Opponent]) -> list[Opponent]:
    """Those whose Battle Ability the viewer knows: it was shared, or an open roll has shown it."""
    unknown = {each.pk for each in enemies if not (seat.is_master or each.numbers_shared)}
    if unknown:
        showing = _showing(OuterRef("rank"))
        shown = Exists(showing.filter(target=OuterRef("pk"))) | Exists(showing.filter(entry__figure=OuterRef("pk")))
        unknown -= set(Opponent.objects.filter(shown, pk__in=unknown).values_list("pk", flat=True))
    return [each for each in enemies if each.pk not in unknown]


def contest(act: Act, roll: Roll, throw: Throw, figure: Figure, code: str) -> Entry:
    """`roll` comes with its terms as they are without conditions. `code` is that of the rating on the party's side."""
    if roll.kind in (Defence.name, EnemyAttack.name):
        enemy, defender = (figure, roll.target) if roll.kind == EnemyAttack.name else (roll.target, figure)
        theirs, ours = on_each_side(enemy, in_attack(BATTLE_ABILITY), defender, in_defence(code))
    else:
        ours, theirs = on_each_side(figure, in_attack(code), roll.target, in_defence(BATTLE_ABILITY))
    affect(roll, throw, ours, theirs)
    throw.draw(rules.CHARACTER_DIE)
    throw.draw(rules.ENEMY_DIE)
    return record_roll(act, roll, throw, figure)


def facing(enemy: Figure | None, battle_ability: int, preposition: str) -> dict[str, Any]:
    """The roll's fields for an enemy on the table, or with none for a Battle Ability that was typed."""
    if enemy is None:
        return {"difficulty": battle_ability}
    opponent = require_standing(enemy)
    return {"difficulty": opponent.rank, "target": opponent, "label": f"{preposition} {opponent}"}


@service
def attack(act: Act, raider: Raider, code: str, enemy: Figure | None, battle_ability: int, throw: Throw) -> Entry:
    raider = fresh(act, raider)
    weapon = weapons.at_hand(act, raider, code)
    detail = xp.roll_facts(weapon) | {"weapon": weapon.name, "damage": weapon.damage, "rating": weapon.name}
    against = facing(enemy, battle_ability, "at")
    roll = Roll(kind=WeaponAttack.name, tested=weapon.name, score=weapon.value, detail=detail, **against)
    return weapons.wielded(act, raider, weapon, contest(act, roll, throw, raider, weapon.code))


@service
def defend(act: Act, raider: Raider, enemy: Figure | None, battle_ability: int, throw: Throw) -> Entry:
    raider = fresh(act, raider)
    shield, against = AbilityList(act.campaign).rating(raider, SHIELD), facing(enemy, battle_ability, "against")
    roll = Roll(kind=Defence.name, tested="Defence", score=shield.value, detail={"rating": shield.name}, **against)
    return contest(act, roll, throw, raider, SHIELD)


def enemy_attack(act: Act, attack: Attack, raider: Raider, throw: Throw) -> Entry:
    shield = AbilityList(act.campaign).rating(raider, SHIELD)
    return attack_on(act, attack, raider, SHIELD, shield.name, shield.value, throw)


def attack_on(act: Act, attack: Attack, target: Figure, code: str, rating: str, score: int, throw: Throw) -> Entry:
    roll = Roll(
        kind=EnemyAttack.name,
        tested=attack.name,
        label=f"at {target}",
        target=target,
        score=score,
        difficulty=attack.opponent.rank,
        detail={"weapon": attack.name, "damage": attack.damage, "rating": rating},
    )
    return contest(act, roll, throw, attack.opponent, code)


@master_service
def name_damage(act: Act, entry: Entry, damage: str) -> Entry:
    """Give a hit the damage that its weapon lacked, and keep it for the next."""
    hit = reload_roll(act, entry).roll
    if hit.detail.get("damage") != "":
        raise Refused("This roll is not waiting for its damage.")
    first = _give_damage(act, hit, damage)
    alike: dict[str, Any] = {"kind": hit.kind, "tested": hit.tested, "entry__session": hit.entry.session_id}
    if hit.kind == EnemyAttack.name:
        kin = alike["entry__figure__in"] = _kin_of(act, str(hit.entry.figure))
        Attack.objects.filter(opponent__in=kin, name=hit.tested, damage="").update(damage=damage)
    elif (weapon := AbilityList(act.campaign).definitions.get(hit.detail["code"])) and not weapon.damage:
        # The card of the change would tell the table that a secret attack has hit.
        audience = Audience.EVERYONE if hit.entry.audience == Audience.EVERYONE else Audience.MASTERS
        lists.revise(act, lists.Revision([replace(weapon, damage=damage)]), audience=audience)
    for other in Roll.objects.filter(entry__campaign=act.campaign, outcome=Outcome.SUCCESS, **alike):
        if not other.detail["damage"]:
            _give_damage(act, other, damage)
    return first


@master_service
def set_damage(act: Act, damage: dict[str, str]) -> Entry | None:
    """By the weapons' codes, as one change of the list."""
    listed = AbilityList(act.campaign).definitions
    if damage.keys() - listed.keys():
        raise Refused("One of those weapons is no longer on this campaign's list.")
    changed = [replace(listed[code], damage=dice) for code, dice in damage.items() if dice != listed[code].damage]
    return lists.revise(act, lists.Revision(changed)) if changed else None


def _kin_of(act: Act, name: str) -> list[Opponent]:
    """The opponents whose names differ only by a number, such as Rat 1 to Rat 4."""
    sort = re.sub(r" \d+$", "", name)
    named_alike = Opponent.objects.filter(campaign=act.campaign, name__startswith=sort)
    return [each for each in named_alike if re.fullmatch(r"( \d+)?", each.name.removeprefix(sort))]


def _give_damage(act: Act, hit: Roll, damage: str) -> Entry:
    hit.detail["damage"] = damage
    return revise(act, hit, f"{hit.tested} deals {damage}", quiet=True)
