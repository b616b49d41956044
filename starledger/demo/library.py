"""A small library for each demo. All of it is our own invention."""

from campaign.models import Campaign
from campaign.models.library import LibraryItem
from characters.games.solar_blades.models import LibraryPower
from characters.games.solar_blades.ships.library import SHIPS
from characters.library.models import LibraryGear, LibraryOpponent
from rolls.tables.models import RandomTable
from starledger.demo.ships import CUTTER


def _opponent(name: str, rank: int, vitality: str, armour: int, notes: str, *attacks: str) -> LibraryOpponent:
    """An attack is written as "name/damage/against"."""
    facts = [dict(zip(("name", "damage", "against"), attack.split("/"), strict=True)) for attack in attacks]
    return LibraryOpponent(name=name, rank=rank, vitality=vitality, armour=armour, notes=notes, attacks=facts)


def _table(name: str, *results: str) -> RandomTable:
    rows = [[face, face, text] for face, text in enumerate(results, start=1)]
    return RandomTable(name=name, dice=f"1d{len(rows)}", rows=rows)


def _store(campaign: Campaign, *rows: LibraryItem) -> None:
    for row in rows:
        row.campaign = campaign
        row.save()


def fill_solar_blades(campaign: Campaign) -> None:
    _store(
        campaign,
        _opponent("Dock Thug", 1, "1d4+2", 0, "Runs when the boss falls.", "Cargo hook/1d4/agility"),
        _opponent("Cartel Gunner", 2, "2d4+1", 1, "Shoots from the gantries.", "Slug pistol/1d6/agility"),
        _opponent("Cartel Enforcer", 4, "14", 2, "Takes captives.", "Shock maul/1d8/agility", "Crush/1d6/physique"),
        _opponent("Customs Drone", 2, "6", 2, "Reads out the fines as it fires.", "Stun beam/1d4/physique"),
        _opponent("Hull Leech", 1, "1d4", 0, "Drawn to warm engines.", "Rasp/1d4/agility"),
        _opponent("Static Prophet", 3, "3d4", 0, "Speaks through every radio nearby.", "White noise/1d6/willpower"),
        LibraryOpponent(**CUTTER, **SHIPS.marks),
        LibraryPower(name="Borrowed Gravity", note="One wall becomes the floor", is_open=True),
        LibraryGear(name="Mag boots", note="Walk on any hull", load=1, durability=4, is_open=True),
        LibraryGear(name="Flare pistol", load=1, wielded="shooting", damage="1d4", is_open=True),
        LibraryGear(name="Hull patch", note="Holds for a day", load=1, is_open=True),
        LibraryGear(name="Padded vac suit", armour=1, durability=3, is_open=True),
        LibraryGear(name="Comet-glass sabre", note="Cold to the touch", load=1, wielded="melee", damage="1d8"),
        LibraryGear(name="Forged docking seal", note="Works once at each port"),
        _table(
            "Spaceport encounters",
            "1d6 [[Dock Thug]] collecting a berth tax that does not exist",
            "1d3 [[Customs Drone]] with a warrant for the wrong ship",
            "2d4 [[Hull Leech]] dropping from a freighter's belly",
            "A [[Static Prophet]] preaching over the tannoy",
            "A [[Cartel Enforcer]] and 1d4 [[Cartel Gunner]], asking for the crew by name",
            "An unclaimed crate. Inside: [[Unclaimed cargo]]",
        ),
        _table(
            "Unclaimed cargo",
            "1d4 [[Hull patch]]",
            "A [[Forged docking seal]] sewn into a coat",
            "3d6 jars of singing eels",
            "A [[Comet-glass sabre]] packed in snow",
        ),
        _table(
            "Cantina rumours",
            "The harbour master has been dead for a year, and still signs the permits",
            "Berth nine is longer inside than out",
            "Someone is buying up every map of the ash moons",
            "The last ore barge came home with one more crew than it left with",
        ),
    )


def fill_lightraiders(campaign: Campaign) -> None:
    _store(
        campaign,
        _opponent("Bog Goblin", 3, "1d4+3", 0, "Will not cross running water.", "Reed spear/1d4/"),
        _opponent("Toll Orc", 5, "2d6+4", 0, "Can be argued with, slowly.", "Iron cudgel/1d6/"),
        _opponent("Ash Wolf", 4, "2d4+2", 0, "Hunts whoever lags behind.", "Bite/1d6/"),
        _opponent("Scree Troll", 7, "22", 0, "Lies still among the boulders.", "Fist/1d8/", "Thrown rock/1d6/"),
        LibraryGear(name="Storm lantern", note="Burns for six hours", is_open=True),
        LibraryGear(name="Climbing rope", note="Twenty paces", is_open=True),
        LibraryGear(name="Oatcakes", note="A day's food", is_open=True),
        LibraryGear(name="Shepherd's horn", note="Heard across a whole valley"),
        _table(
            "Mountain road encounters",
            "1d4 [[Bog Goblin]] quarrelling over a boot",
            "1d2 [[Toll Orc]] behind a felled pine",
            "1d3 [[Ash Wolf]] keeping pace on the ridge",
            "A [[Scree Troll]], asleep across the path",
            "A lost child who will not give her name",
            "A cairn. Under its top stone: [[Wayside finds]]",
        ),
        _table(
            "Wayside finds",
            "1d4 [[Oatcakes]] in waxed cloth",
            "A [[Storm lantern]], still warm",
            "A [[Shepherd's horn]] with a silver rim",
            "A letter home that was never sent",
        ),
    )
