from characters.combat.models import Opponent
from characters.library.models import LibraryOpponent


def in_library(table, name, *, vitality="6", rank=1, armour=0, damage="1d4"):
    attacks = [{"name": "Bite", "damage": damage, "against": ""}]
    values = {"name": name, "vitality": vitality, "rank": rank, "armour": armour, "attacks": attacks}
    return LibraryOpponent.objects.create(campaign=table.campaign, **values)


def on_the_table(table):
    out = Opponent.objects.filter(campaign=table.campaign, put_away=False).order_by("pk")
    return list(out.values_list("name", "hidden", "vitality"))
