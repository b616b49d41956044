"""The Solar Blades demo. The dice are the server's own, so no two demos tell quite the same story."""

from itertools import cycle, islice
from typing import Any

from campaign.demo import backdate
from campaign.models import Adventure, Audience, Campaign, Seat, User
from campaign.services import campaigns, messages, seats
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
from characters.models import Condition, Counter, Item, Opponent
from characters.recap.services import set_star, summarise
from characters.services import adventures, damage, fights, holdings, opponents, sessions, sheets
from characters.training.rules import Definition, Kind
from characters.training.services import lists, skills, weapons, xp
from rolls.models import PASSED, Mode, Outcome
from rolls.services import correcting, requests, rolling
from rolls.throwing import Throw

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


class Table:
    def __init__(self, owner: User) -> None:
        self.master = campaigns.create_campaign(owner, "Solar Blades demo", "solar_blades", "UTC", ["ability_xp"])
        self.campaign = self.master.campaign
        lists.start_list(self.campaign, ABILITIES)
        self.heroes: list[Hero] = []

    def arrive(self, player: str, name: str, archetype: str, scores: tuple[int, ...]) -> None:
        concept, complication, weapon, sort = STORIES[name]
        seat = seats.join(self.campaign, None, player)
        values: dict[str, Any] = dict(zip(rules.Attribute, scores, strict=True))
        values |= {"name": name, "archetype": archetype, "concept": concept, "complication": complication}
        vitality = sheet_rules.offered_vitality(scores[0], archetype, 1)
        made = heroes.create(seat, vitality=vitality, sanity=scores[2], luck=3, credits=2, **values)
        hero = Hero.objects.get(pk=made.figure_id or 0)
        self.heroes.append(hero)
        skills.choose_originals(seat, hero, ORIGINALS, quiet=True)
        self.give(hero, weapon, sort, wears_out=1, durability=4)
        self.give(hero, "Flight jacket", "Light armour", worn=1)
        self.give(hero, "Medkit", "Gear", quantity=2)
        holdings.add(seat, hero, Counter, {"name": "Energy cells", "maximum": 6, "value": 5})
        if archetype == "gifted":
            holdings.add(seat, hero, Power, {"name": "Starlight lance", "note": "A spear of borrowed sunlight"})

    def give(self, hero: Hero, name: str, sort: str, **values: int) -> None:
        holdings.add(self.master, hero, Item, {"name": name, "quantity": 1, "load": 1} | GearForm.SORTS[sort] | values)

    def seat_of(self, hero: Hero) -> Seat:
        return hero.player or self.master

    def plan(self, title: str, summary: str) -> Adventure:
        adventure = Adventure()
        adventures.save_adventure(self.master, adventure, title, summary)
        return adventure

    def explore(self, rolls: int) -> None:
        modes = cycle([Mode.PLAIN] * 5 + [Mode.POSITIVE, Mode.NEGATIVE])
        turns = zip(cycle(self.heroes), cycle([*rules.Attribute] * 2 + ["agility"]), cycle([0, 2, 0, 1, 3, 0]), modes)
        for hero, attribute, difficulty, mode in islice(turns, rolls):
            entry = attribute_tests.test_attribute(
                self.seat_of(hero), hero, attribute, Circumstances(difficulty, mode), Throw()
            )
            if entry.roll.outcome == Outcome.NEAR_MISS:
                correcting.note_cost(self.master, entry, "It works, but something has heard you")

    def trap(self, threat: str) -> None:
        how = Circumstances(2, label=f"Avoidance Roll against {threat}")
        request = attribute_tests.ask(self.master, self.heroes, "agility", how, Audience.EVERYONE).request
        for hero in self.heroes:
            if not requests.answer(self.seat_of(hero), request, hero).roll.succeeded:
                sheets.damage(self.seat_of(hero), hero, 2, threat)

    def prepare(self, name: str, count: int, hit_dice: int, attack: str) -> list[Opponent]:
        values = {"name": name, "rank": hit_dice, "max_vitality": 2 + 2 * hit_dice, "armour": 1}
        opponents.add(self.master, values, [{"name": attack, "damage": "1d6-1", "against": "agility"}], count=count)
        return list(Opponent.objects.filter(campaign=self.campaign, name__startswith=name))

    def fight(self, foes: list[Opponent]) -> None:
        fights.set_order(self.master, [*self.heroes, *foes], reveal=True)
        standing = Opponent.objects.filter(pk__in=[foe.pk for foe in foes], vitality__gt=0)
        victims = cycle(self.heroes)
        while (fight := fights.current(self.campaign)) and fight.round <= 4 and (foe := standing.first()):
            if hero := Hero.objects.filter(pk=fight.acting_id).first():
                seat, weapon = self.seat_of(hero), Item.objects.filter(figure=hero).first()
                entry = attribute_tests.attack(seat, hero, weapon, foe, Circumstances(), Throw())
            else:
                seat, attack = self.master, fight.acting.opponent.attacks.get()
                entry = opponents.attack(seat, attack, next(victims), Mode.PLAIN, Throw())
            if entry.roll.succeeded:
                damage.apply_damage(seat, damage.roll_damage(seat, entry))
            fights.next_turn(seat, fight.acting)
        fights.end(self.master)
        opponents.put_away(self.master, foes)
        for hero in self.heroes:
            small_rolls.roll_recovery(self.seat_of(hero), hero, Throw())

    def stop(self, adventure: Adventure, state: str, days_ago: int, story: str) -> None:
        session = Campaign.objects.get(pk=self.campaign.pk).running_session
        assert session
        summarise(self.master, session, story, "")
        successes = session.entries.filter(roll__outcome__in=PASSED, figure__in=self.heroes).order_by("roll__chance")
        for moment in [*session.entries.filter(kind="message")[:1], *successes[:1]]:
            set_star(self.master, moment, True)
        for hero in Hero.objects.filter(campaign=self.campaign):
            if hero.vitality < hero.max_vitality:
                sheets.heal(self.master, hero, hero.max_vitality, "a night in the medbay")
        adventures.close(self.master, adventure, session, adventures.Verdict(state, present=self.heroes))
        backdate(session, days_ago)


def fill(owner: User) -> Campaign:
    table = Table(owner)
    master = table.master
    for member in CAST[:4]:
        table.arrive(*member)
    brakka, vex, oriel, _ = table.heroes

    wreck = table.plan("The Wreck of the Halcyon", "A liner lost for a century drifts back with its lights on.")
    sessions.start(master, wreck)
    messages.say(master, "The airlock opens by itself. Somewhere inside, a band is still playing.")
    table.explore(24)
    table.fight(table.prepare("Hollow Steward", 3, 1, "Carving knife"))
    heroes.add_credit_points(master, vex, 120, "the purser's safe")
    story = "The stewards were still serving dinner. Vex emptied the purser's safe, and we left the band playing."
    table.stop(wreck, Adventure.State.COMPLETE, 21, story)

    table.arrive(*CAST[4])
    kaylia = table.heroes[4]
    tomb = table.plan("Tomb of the Star King", "Under a dead sun, the last king keeps his crown and his guards.")
    sessions.start(master, tomb)
    table.explore(26)
    table.trap("a blade trap")
    abilities.invoke_complication(table.seat_of(kaylia), kaylia)
    story = "Kaylia flew us in, with the Star Cartel close behind. We are past the blades, and camped at the last door."
    table.stop(tomb, Adventure.State.RUNNING, 14, story)

    sessions.start(master, tomb)
    table.explore(16)
    for hero in table.heroes:
        trained.test_ability(table.seat_of(hero), hero, "PILOT", Circumstances(label="through the corona"), Throw())
    xp.award(master, [kaylia, vex], "PILOT", 24, "practice, a week at the helm")
    powers.cast(table.seat_of(oriel), Power.objects.get(figure=oriel), 2, Mode.PLAIN, Throw())
    table.fight(table.prepare("Tomb Sentinel", 4, 2, "Sun glaive"))
    table.give(kaylia, "Crown of the Star King", "Gear")
    story = "The crown is ours. As Kaylia lifted it, something on the Foundry Moon answered."
    table.stop(tomb, Adventure.State.COMPLETE, 7, story)

    sessions.start(master, table.plan("The Foundry Moon", "Someone has woken the old war factories."))
    for hero, chosen in zip(table.heroes[:4], cycle(["willpower", "physique"])):
        levels.level_up(table.seat_of(hero), hero, 2, chosen)
    for hero in table.heroes:
        weapons.pack(table.seat_of(hero), hero, ORIGINALS[3:])
    table.prepare("Death Bot", 4, 3, "Buzz saw")
    messages.say(master, "The cargo lift stops between floors. Below you, something starts to hum.")
    table.trap("a blast")
    holdings.add(master, brakka, Condition, {"name": "Deafened", "rounds": 0})
    rolling.type_line(table.seat_of(vex), "2d6+1 scrap for the winch", Audience.EVERYONE)
    table.explore(5)
    return table.campaign
