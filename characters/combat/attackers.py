"""What a figure attacks with, and whom. Each role that can attack has one class here."""

from typing import Any

from django.db.models import QuerySet

from campaign.acts import Act
from campaign.feed.models import Entry
from campaign.models import Figure
from characters.adventures.services.sessions import at_the_table, party
from characters.combat.models import Attack, Opponent
from characters.combat.services import opponents
from characters.combat.weapons import Weapon
from characters.rulebook import rulebook
from rolls.dice_source import Throw


class Attacker:
    def __init__(self, figure: Figure) -> None:
        self.figure, self.campaign = figure, figure.campaign
        self.game = rulebook(self.campaign)

    def can_attack(self) -> bool:
        return True

    def weapons(self) -> list[Weapon]:
        raise NotImplementedError

    def targets(self) -> QuerySet[Any]:
        raise NotImplementedError

    def usual_targets(self) -> list[Any]:
        """Those over whom attacks are spread when nobody is chosen."""
        return list(self.targets())

    def attack(self, act: Act, code: str, target: Any, mode: str, throw: Throw) -> Entry:
        raise NotImplementedError


class CharacterAttacker(Attacker):
    def weapons(self) -> list[Weapon]:
        return self.game.weapons(self.game.sheet_of(self.figure))

    def targets(self) -> QuerySet[Any]:
        return opponents.attackable().filter(campaign=self.campaign)

    def attack(self, act: Act, code: str, target: Any, mode: str, throw: Throw) -> Entry:
        return self.game.character_attack(act, self.game.sheet_of(self.figure), code, target, mode, throw)


class OpponentAttacker(Attacker):
    def _attacks(self) -> dict[str, Attack]:
        """By place and name, which like opponents share."""
        return {f"{n} {each.name}": each for n, each in enumerate(Attack.objects.filter(opponent=self.figure.pk))}

    def can_attack(self) -> bool:
        return Opponent.objects.filter(pk=self.figure.pk, put_away=False, vitality__gt=0).exists()

    def weapons(self) -> list[Weapon]:
        return [Weapon(code, each.name, each.damage) for code, each in self._attacks().items()]

    def targets(self) -> QuerySet[Any]:
        return party(self.campaign)

    def usual_targets(self) -> list[Any]:
        present = at_the_table(self.campaign)
        return [each for each in present if each.vitality] or present

    def attack(self, act: Act, code: str, target: Any, mode: str, throw: Throw) -> Entry:
        return opponents.attack(act, self._attacks()[code], self.game.sheet_of(target), mode, throw)


ATTACKERS: dict[str, type[Attacker]] = {
    Figure.Role.CHARACTER: CharacterAttacker,
    Figure.Role.OPPONENT: OpponentAttacker,
}


def attacker(figure: Figure) -> Attacker:
    return ATTACKERS[figure.role](figure)
