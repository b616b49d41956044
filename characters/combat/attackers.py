"""What a figure attacks with, and whom. A kind of figure that can attack names its class."""

from typing import Any

from campaign.acts import Act
from campaign.exceptions import Refused
from campaign.feed.models import Entry
from campaign.models import Figure
from characters.combat.models import Attack, Opponent
from characters.combat.services import fights, opponents
from characters.combat.weapons import Weapon
from characters.figure_kinds import in_play, kind_of
from characters.rulebook import rulebook
from rolls.dice_source import Throw


class Attacker:
    # Templates test `kind.attacker`, and would otherwise call the class.
    do_not_call_in_templates = True

    def __init__(self, figure: Figure) -> None:
        self.figure, self.campaign = figure, figure.campaign
        self.game = rulebook(self.campaign)

    def can_attack(self) -> bool:
        return True

    def weapons(self) -> list[Weapon]:
        raise NotImplementedError

    def targets(self) -> list[Any]:
        """By default, the foes who stand in sight."""
        return list(opponents.attackable().filter(campaign=self.campaign))

    def usual_targets(self) -> list[Any]:
        """Those over whom attacks are spread when nobody is chosen."""
        return self.targets()

    def attack(self, act: Act, code: str, target: Any, mode: str, throw: Throw) -> Entry:
        raise NotImplementedError

    def rapid_fire(self, act: Act, code: str, target: Any, mode: str, throw: Throw, shots: int) -> None:
        """Needed only if one of its weapons has `most_extra_shots`."""
        raise NotImplementedError


class CharacterAttacker(Attacker):
    def weapons(self) -> list[Weapon]:
        return self.game.weapons(self.game.sheet_of(self.figure))

    def attack(self, act: Act, code: str, target: Any, mode: str, throw: Throw) -> Entry:
        return self.game.character_attack(act, self.game.sheet_of(self.figure), code, target, mode, throw)

    def rapid_fire(self, act: Act, code: str, target: Any, mode: str, throw: Throw, shots: int) -> None:
        self.game.rapid_fire(act, self.game.sheet_of(self.figure), code, target, mode, throw, shots)


class OpponentAttacker(Attacker):
    def _attacks(self) -> dict[str, Attack]:
        """By place and name, which like opponents share."""
        return {f"{n} {each.name}": each for n, each in enumerate(Attack.objects.filter(opponent=self.figure.pk))}

    def can_attack(self) -> bool:
        return Opponent.objects.filter(pk=self.figure.pk, put_away=False, vitality__gt=0).exists()

    def weapons(self) -> list[Weapon]:
        return [Weapon(code, each.name, each.damage) for code, each in self._attacks().items()]

    def targets(self) -> list[Any]:
        return in_play(self.campaign, fights=True, is_foe=False)

    def usual_targets(self) -> list[Any]:
        present = fights.party_side(self.campaign, [self.figure])
        return [each for each in present if each.vitality] or present

    def attack(self, act: Act, code: str, target: Any, mode: str, throw: Throw) -> Entry:
        return opponents.attack(act, self._attacks()[code], target, mode, throw)


def attacker(figure: Figure) -> Attacker:
    attacker_class = kind_of(figure).attacker
    if attacker_class is None:
        raise Refused(f"{figure} makes no attacks of its own.")
    return attacker_class(figure)
