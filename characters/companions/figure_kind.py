from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Q

from campaign.acts import Act
from campaign.exceptions import Refused
from campaign.feed.models import Entry
from campaign.models import Figure
from campaign.seats.models import Seat
from characters.combat.attackers import Attacker
from characters.combat.models import Attack
from characters.combat.tactics import Speed
from characters.combat.weapons import Weapon
from characters.companions import pages
from characters.companions.forms import AttackForm
from characters.companions.models import Companion, CompanionAttack
from characters.companions.rulings import Terms
from characters.companions.services import keeping, rolling
from characters.figure_kinds import FigureKind, own_row
from characters.rulebook import HoldingKind, Rulebook, rulebook
from characters.sheets.models import Character
from rolls.dice_source import Throw


class CompanionAttacker(Attacker):
    def _attacks(self) -> dict[str, CompanionAttack]:
        return {each.key: each for each in CompanionAttack.objects.filter(figure=self.figure.pk, held=1)}

    def weapons(self) -> list[Weapon]:
        return [Weapon(key, each.name, each.damage) for key, each in self._attacks().items()]

    def attack(self, act: Act, code: str, target: Any, mode: str, throw: Throw) -> Entry:
        return rolling.attack(act, self._attacks()[code], target, Terms(mode=mode), throw)


class CompanionKind(FigureKind):
    role = "companion"
    model = Companion
    position = 20
    in_play = Q(companion__serving=1, companion__owner__status=Character.Status.ACTIVE, hidden=False)
    joins = ("owner",)
    membership_stat = "serving"
    fights = takes_turns = carries = True
    attacker = CompanionAttacker
    view = "companion"
    card = "companions/party_card.html"
    most_owned = keeping.MOST_SERVING

    def whereabouts(self, figure: Figure) -> str:
        if figure.hidden:
            return f"{figure} has been set aside with its owner."
        return f"{figure} goes with {own_row(figure).owner}. Only whoever plays that character can use its card."

    def is_out(self, row: Companion) -> bool:
        return bool(row.absence or not row.vitality)

    def joins_fight(self, row: Companion, present: Sequence[Figure], foes: Sequence[Figure]) -> bool:
        return bool(row.vitality) and any(each.pk == row.owner_id for each in present)

    def speed(self, game: Rulebook, row: Companion) -> Speed:
        return game.tactics.foe_speed(row)

    def attacked(self, act: Act, attack: Attack, row: Companion, mode: str, throw: Throw) -> Entry:
        if row.absence:
            raise Refused(row.absence)
        return rulebook(act.campaign).companions.attacked(act, attack, row, mode, throw)

    def holding_kinds(self, game: Rulebook) -> dict[str, HoldingKind]:
        shared = {name: kind for name, kind in game.holding_kinds.items() if kind.model in pages.HELD}
        return shared | {"attack": HoldingKind("attack", CompanionAttack, AttackForm)}

    def printable(self, seat: Seat) -> Iterable[Companion]:
        return Companion.objects.filter(campaign=seat.campaign_id, serving=1)

    def printed(self, seat: Seat, figure: Figure) -> tuple[str, dict[str, Any]]:
        companion = own_row(figure)
        return "companions/printed.html", {"sheet": companion, **pages.HELD.read(companion)}

    def owner_id(self, row: Companion) -> int:
        return row.owner_id

    def owned_by(self, character: Figure) -> Iterable[Companion]:
        return Companion.objects.filter(owner=character.pk, serving=1)

    def arrive(self, act: Act, owner: Character, values: dict[str, Any]) -> Figure:
        companion = keeping.add(act, owner, values).figure
        assert companion
        return companion
