"""Enemy ships in the library. They are among its opponents, so encounters and random tables take them as they are."""

from django.core.exceptions import ValidationError

from campaign.library_kinds import LibraryKind, Values
from characters.games.solar_blades.rules import vehicles
from characters.games.solar_blades.ships.models import EnemyShip, Sort, dice_of
from characters.library.models import LibraryOpponent
from characters.rulebook import Rulebook

TRAITS = ("scale", "maneuverability", "shields", "durability", "targeting")


def _fit(values: Values, game: Rulebook) -> Values:
    if values["traits"].keys() != set(TRAITS):
        raise ValidationError(f"A ship's traits are exactly these: {', '.join(TRAITS)}.")
    for name, value in (values["traits"] | {"armour": values["armour"]}).items():
        low, high = EnemyShip().bounds(name)
        if type(value) is not int or not low <= value <= high:
            raise ValidationError(f"A ship's {name} is from {low} to {high}.")
    attacks = [{"damage": "", "against": ""} | each for each in values["attacks"]]
    if any(each["against"] not in Sort.values for each in attacks):
        raise ValidationError("A ship's weapon is ordinary, electromagnetic or a torpedo.")
    return values | {"attacks": [each | {"damage": dice_of(each["damage"], each["against"])} for each in attacks]}


def _summary(ship: LibraryOpponent, game: Rulebook) -> str:
    parts = [vehicles.SCALES[ship.traits["scale"]], f"Crew Level {ship.rank}", f"Hull {ship.vitality}"]
    if ship.armour:
        parts.append(f"{vehicles.ARMOURS[ship.armour].capitalize()} armour")
    if shields := ship.traits["shields"]:
        parts.append(f"Shields {shields}")
    return " · ".join(parts + [f"{each['name']} {each.get('damage', '')}".strip() for each in ship.attacks])


SHIPS = LibraryKind(
    slug="ships",
    noun="ship",
    title="Ships",
    model=LibraryOpponent,
    columns=("rank", "vitality", "armour", "traits", "attacks", "notes"),
    limit=1_000,
    summary=_summary,
    new_url="solar_blades:new_library_ship",
    item_url="library_opponent",
    position=500,
    opens_in_dialog=True,
    searched=("notes",),
    fit=_fit,
    game="solar_blades",
    marks={"role": "enemy_ship"},
)
