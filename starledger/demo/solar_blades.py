"""The Solar Blades demo. The dice are the server's own, so no two demos tell quite the same story."""

from itertools import cycle, islice
from typing import Any

from campaign.accounts.models import User
from campaign.campaigns import services as campaigns
from campaign.chat import services as messages
from campaign.feed.models import Audience, Entry
from campaign.models import Adventure, Campaign
from campaign.seats import services as seats
from characters.adventures.services import sessions
from characters.combat.models import Opponent
from characters.companions.services import keeping
from characters.games.solar_blades import rules
from characters.games.solar_blades.forms.sheets import GearForm
from characters.games.solar_blades.models import Hero, Power
from characters.games.solar_blades.rules import sheet as sheet_rules
from characters.games.solar_blades.services import (
    abilities,
    attribute_tests,
    heroes,
    levels,
    powers,
    small_rolls,
    trained,
)
from characters.games.solar_blades.services.attribute_tests import Circumstances
from characters.gear import services as holdings
from characters.gear.models import Condition, Counter, Item
from characters.sheets import services as sheets
from characters.tracks import services as tracks
from characters.training.rules import Definition, Kind
from characters.training.services import lists, skills, weapons, xp
from rolls.dice_source import Throw
from rolls.models import PASSED, Mode, Outcome
from rolls.requests import services as requests
from rolls.services import corrections, rolling
from starledger.demo import library, prep, ships, world
from starledger.demo.table import Table
from starledger.recap.services import set_star

# Player, character, Archetype and Attributes.
CAST = [
    ("Ben", "Brakka", "tough", (15, 11, 8, 12)),
    ("Noor", "Vex", "nimble", (9, 15, 12, 10)),
    ("Jo", "Oriel", "gifted", (9, 10, 13, 15)),
    ("Tom", "Unit Nine", "tough", (14, 12, 10, 9)),
    ("Ana", "Kaylia", "smart", (13, 8, 14, 10)),
]
# Concept, Complication, weapon and its sort.
STORIES = {
    "Brakka": ("Pit fighter from the ash moons", "Wanted by her old owner", "Chain maul", "Large melee weapon"),
    "Vex": ("Smuggler who knows every airlock", "Cannot refuse a bet", "Needle gun", "Pistol"),
    "Oriel": ("Last pupil of a dying sun", "Hears the Void whisper", "Dawn's Edge", "Solar Blade"),
    "Unit Nine": ("War droid with a conscience", "Obeys any direct order", "Rail rifle", "Rifle"),
    "Kaylia": ("Salvager with a borrowed starship", "Owes the Star Cartel", "Arc wrench", "Medium melee weapon"),
}
ABILITIES = [
    Definition("PILOT", "Piloting", Kind.OPTIONAL, "(AGI + INT) / 2"),
    Definition("HACK", "Hacking", Kind.OPTIONAL, "(2*INT + WIL) / 3"),
    Definition("MEDIC", "Field Medicine", Kind.OPTIONAL, "(INT + WIL) / 2"),
    Definition("ZEROG", "Zero-G Movement", Kind.OPTIONAL, "(PHY + AGI) / 2"),
    Definition("HAGGLE", "Haggling", Kind.OPTIONAL, "(INT + 2*WIL) / 3"),
    Definition("BATON", "Shock Baton", Kind.WEAPON, "(2*PHY + AGI) / 3", "1d6"),
    Definition("CARBINE", "Laser Carbine", Kind.WEAPON, "(2*AGI + INT) / 3", "1d6+1"),
    Definition("KNIFE", "Vibroknife", Kind.WEAPON, "(PHY + AGI) / 2", "1d4"),
    Definition("LANCE", "Plasma Lance", Kind.WEAPON, "(PHY + WIL) / 2", "1d8"),
]
ORIGINALS = ["HACK", "ZEROG", "HAGGLE", "BATON", "CARBINE", "KNIFE"]


class HeroTable(Table):
    def __init__(self, owner: User) -> None:
        super().__init__(campaigns.create_campaign(owner, "Solar Blades demo", "solar_blades", "UTC", ["ability_xp"]))
        lists.start_list(self.campaign, ABILITIES)

    def arrive(self, player: str, name: str, archetype: str, scores: tuple[int, ...]) -> None:
        concept, complication, weapon, sort = STORIES[name]
        seat = seats.join(self.campaign, None, player)
        values: dict[str, Any] = dict(zip(rules.Attribute, scores, strict=True))
        values |= {"name": name, "archetype": archetype, "concept": concept, "complication": complication}
        vitality = sheet_rules.offered_vitality(scores[0], archetype, 1)
        made = heroes.create(seat, vitality=vitality, sanity=scores[2], luck=3, credits=2, **values)
        hero = Hero.objects.get(pk=made.figure_id or 0)
        self.party.append(hero)
        skills.choose_originals(seat, hero, ORIGINALS, quiet=True)
        self.give(hero, weapon, sort, wears_out=1, durability=4)
        self.give(hero, "Flight jacket", "Light armour", worn=1)
        self.give(hero, "Medkit", "Gear", quantity=2)
        holdings.add(seat, hero, Counter, {"name": "Energy cells", "maximum": 6, "value": 5})
        if archetype == "gifted":
            holdings.add(seat, hero, Power, {"name": "Starlight lance", "note": "A spear of borrowed sunlight"})

    def give(self, hero: Hero, name: str, sort: str, **values: int) -> None:
        holdings.add(self.master, hero, Item, {"name": name, "quantity": 1, "load": 1} | GearForm.SORTS[sort] | values)

    def explore(self, rolls: int) -> None:
        modes = cycle([Mode.PLAIN] * 5 + [Mode.POSITIVE, Mode.NEGATIVE])
        turns = zip(cycle(self.party), cycle([*rules.Attribute] * 2 + ["agility"]), cycle([0, 2, 0, 1, 3, 0]), modes)
        for hero, attribute, difficulty, mode in islice(turns, rolls):
            entry = attribute_tests.test_attribute(
                self.seat_of(hero), hero, attribute, Circumstances(difficulty, mode), Throw()
            )
            if entry.roll.outcome == Outcome.NEAR_MISS:
                corrections.note_cost(self.master, entry, "It works, but something has heard you")

    def trap(self, threat: str) -> None:
        how = Circumstances(2, label=f"Avoidance Roll against {threat}")
        request = attribute_tests.ask(self.master, self.party, "agility", how, Audience.EVERYONE).request
        for hero in self.party:
            if not requests.answer(self.seat_of(hero), request, hero).roll.succeeded:
                sheets.damage(self.seat_of(hero), hero, 2, threat)

    def prepare(self, name: str, count: int, hit_dice: int, attack: str) -> list[Opponent]:
        values = {"name": name, "rank": hit_dice, "max_vitality": 2 + 2 * hit_dice, "armour": 1}
        return self.add_opponents(values, {"name": attack, "damage": "1d6-1", "against": "agility"}, count)

    def attack(self, character: Hero, foe: Opponent) -> Entry:
        weapon = Item.objects.filter(figure=character).first()
        return attribute_tests.attack(self.seat_of(character), character, weapon, foe, Circumstances(), Throw())

    def fight(self, foes: list[Opponent], rounds: int = 4) -> None:
        super().fight(foes, rounds)
        for hero in self.party:
            small_rolls.roll_recovery(self.seat_of(hero), hero, Throw())

    def stop(self, adventure: Adventure, state: str, days_ago: int, story: str) -> None:
        entries = self.session.entries
        successes = entries.filter(roll__outcome__in=PASSED, figure__in=self.party).order_by("roll__chance")
        for moment in [*entries.filter(kind="message")[:1], *successes[:1]]:
            set_star(self.master, moment, True)
        super().stop(adventure, state, days_ago, story)


def fill(owner: User) -> Campaign:
    table = HeroTable(owner)
    library.fill_solar_blades(table.campaign)
    master = table.master
    for member in CAST[:4]:
        table.arrive(*member)
    brakka, vex, oriel, _ = table.party

    wreck = table.plan("The Wreck of the Halcyon", "A liner lost for a century drifts back with its lights on.")
    sessions.start(master, wreck)
    messages.say(master, "The airlock opens by itself. Somewhere inside, a band is still playing.")
    table.explore(24)
    table.fight(table.prepare("Hollow Steward", 3, 1, "Carving knife"))
    heroes.add_credit_points(master, vex, 120, "the purser's safe")
    story = "The stewards were still serving dinner. Vex emptied the purser's safe, and we left the band playing."
    table.stop(wreck, Adventure.State.COMPLETE, 21, story)

    table.arrive(*CAST[4])
    kaylia = table.party[4]
    tomb = table.plan("Tomb of the Star King", "Under a dead sun, the last king keeps his crown and his guards.")
    sessions.start(master, tomb)
    table.explore(26)
    table.trap("a blade trap")
    abilities.invoke_complication(table.seat_of(kaylia), kaylia)
    story = "Kaylia flew us in, with the Star Cartel close behind. We are past the blades, and camped at the last door."
    table.stop(tomb, Adventure.State.RUNNING, 14, story)

    table.write(world.SOLAR_BLADES)
    sessions.start(master, tomb)
    messages.say(master, "Sable Quill calls from Port Cinder: the Star Cartel is an hour behind you.")
    table.show("Quill's chart")
    table.explore(16)
    for hero in table.party:
        trained.test_ability(table.seat_of(hero), hero, "PILOT", Circumstances(label="through the corona"), Throw())
    xp.award(master, [kaylia, vex], "PILOT", 24, "practice, a week at the helm")
    powers.cast(table.seat_of(oriel), Power.objects.get(figure=oriel), 2, Mode.PLAIN, Throw())
    table.fight(table.prepare("Tomb Sentinel", 4, 2, "Sun glaive"))
    table.give(kaylia, "Crown of the Star King", "Gear")
    story = "The crown is ours. As Kaylia lifted it, something on the Foundry Moon answered."
    table.stop(tomb, Adventure.State.COMPLETE, 7, story)

    sessions.start(master, table.plan("The Foundry Moon", "Someone has woken the old war factories."))
    for hero, chosen in zip(table.party[:4], cycle(["willpower", "physique"])):
        levels.level_up(table.seat_of(hero), hero, 2, chosen)
    for hero in table.party:
        weapons.pack(table.seat_of(hero), hero, ORIGINALS[3:])
    prep.fill_solar_blades(master, table.session.adventure)
    table.write(world.SOLAR_BLADES_SCENES, table.session.adventure)
    table.illustrate("foundry.png")
    ships.launch(master, pilot=vex, gunner=brakka, engineer=kaylia)
    messages.say(master, "The cargo lift stops between floors. Below you, something starts to hum.")
    table.trap("a blast")
    holdings.add(master, brakka, Condition, {"name": "Deafened", "rounds": 0})
    drone = {"name": "Pip", "rank": 1, "max_vitality": 5, "note": "A scout drone, won at cards"}
    keeping.add(table.seat_of(vex), vex, drone, [{"name": "Welding arc", "damage": "1d4"}])
    tracks.move(master, tracks.put(master, "The foundry wakes", 6).track_change.track, 1, 1)
    rolling.type_line(table.seat_of(vex), "2d6+1 scrap for the winch", Audience.EVERYONE)
    table.explore(5)
    return table.campaign
