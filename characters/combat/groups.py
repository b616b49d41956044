"""Like opponents, such as Cultist 1 to 4, which the table shows together and which can attack together."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from campaign.text import without_number
from characters.combat.models import Opponent


@dataclass
class Group:
    name: str
    members: list[Opponent]

    @property
    def standing(self) -> list[Opponent]:
        return [each for each in self.members if each.vitality]

    @property
    def numbered(self) -> list[tuple[Opponent, str]]:
        """Each with what tells it from the others."""
        return [(each, each.name.removeprefix(self.name).strip() or "1") for each in self.members]


def grouped(opponents: Iterable[Opponent]) -> list[Group]:
    """Lone ones come last. For game masters only: who is like whom tells of their numbers. Prefetch the attacks."""
    alike = defaultdict(list)
    for each in opponents:
        attacks = tuple((attack.name, attack.damage, attack.against) for attack in each.attacks.all())
        armour = each.armour_among(())
        alike[without_number(each.name), each.role, each.rank, armour, each.hidden, attacks].append(each)
    groups = [Group(likeness[0], members) for likeness, members in alike.items()]
    return sorted(groups, key=lambda group: len(group.members) == 1)
