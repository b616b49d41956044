from characters.companions.models import Companion, CompanionAttack
from characters.companions.services import keeping


def companion_of(table, owner, name="Rivet", *, seat=None, rank=2, vitality=9, armour=0):
    values = {"name": name, "rank": rank, "max_vitality": vitality, "armour": armour}
    entry = keeping.add(seat or table.master, owner, values, [{"name": "Zap", "damage": "1d6"}])
    return Companion.objects.get(pk=entry.figure_id)


def attack_of(companion):
    return CompanionAttack.objects.get(figure=companion)
