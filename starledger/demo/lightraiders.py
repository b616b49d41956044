"""The Lightraiders demo. It plays on the house grid, as we do not have the book's, with the server's own dice."""

from itertools import cycle, islice

from campaign.accounts.models import User
from campaign.campaigns import services as campaigns
from campaign.chat import services as messages
from campaign.feed.models import Audience, Entry
from campaign.models import Adventure, Campaign
from campaign.seats import services as seats
from characters.adventures.services import sessions
from characters.combat.models import Opponent
from characters.games.lightraiders import rules
from characters.games.lightraiders.models import Raider, Settings, WordRune
from characters.games.lightraiders.services import checks, combat, maturity, raiders, runes
from characters.games.lightraiders.services.checks import Level
from characters.gear import services as holdings
from characters.gear.models import Counter, Item
from characters.sheets import services as sheets
from characters.training.services import weapons, xp
from rolls.dice_source import Throw
from rolls.requests import services as requests
from starledger.demo import library, prep, world
from starledger.demo.table import Table
from starledger.recap.services import set_star

# Player, character, the eleven scores and the originals.
CAST = [
    ("Mia", "Tamsin", (7, 6, 7, 4, 3, 9, 8, 7, 8, 9, 4), "HE MC TL HTH SLING SWORD"),
    ("Eli", "Corwin", (5, 8, 6, 9, 6, 4, 7, 5, 7, 6, 8), "TE BWS CLS LBOW DAGGER SLING"),
    ("Ruth", "Isolde", (9, 7, 8, 5, 9, 6, 5, 8, 4, 4, 7), "CA MC PF STAFF SLING XBOW"),
    ("Sam", "Bram", (6, 5, 4, 7, 5, 8, 9, 4, 6, 10, 5), "SE HE WM HAMMER BAXE HTH"),
]
RUNES = [
    ("Lamp", "Psalm 119:105", "Lights the path ahead"),
    ("Stand Firm", "Joshua 1:9", "Steadies a frightened friend"),
    ("Refuge", "Psalm 46:1", "Shelter for one night"),
    ("Strength Renewed", "Isaiah 40:31", "March on without rest"),
]
STORIES = [
    "Marsh goblins had the ferryman, and used his lantern to lure boats onto the rocks. The team swam across.",
    "The foreman's silver turned out to be a debt. Tamsin and Bram refused it, and Isolde found a way down.",
    "A troll guarded the lowest gallery. As the water rose, Bram went back for the last miner, and everyone came out.",
]


class RaiderTable(Table):
    def __init__(self, owner: User) -> None:
        super().__init__(campaigns.create_campaign(owner, "Lightraiders demo", "lightraiders", "UTC"))
        Settings.objects.filter(campaign=self.campaign).update(house_grid=True)

    def arrive(self, player: str, name: str, scores: tuple[int, ...], originals: str, *, device: bool = True) -> None:
        seat = seats.join(self.campaign, None, player) if device else self.master
        made = raiders.create(seat, name, dict(zip(rules.ROLLED_SCORES, scores, strict=True)), originals.split())
        if not device:
            sheets.hand_over(seat, Raider.objects.get(pk=made.figure_id or 0), None, played_by=player)
        raider = Raider.objects.get(pk=made.figure_id or 0)
        rune = dict(zip(("name", "reference", "note"), RUNES[len(self.party)], strict=True))
        holdings.add(seat, raider, WordRune, rune)
        holdings.add(seat, raider, Item, {"name": "Rope", "quantity": 1, "note": "50 feet"})
        holdings.add(seat, raider, Counter, {"name": "Rations", "maximum": 7, "value": 5})
        self.party.append(raider)

    def set_out(self, title: str, summary: str) -> Adventure:
        mission = self.plan(title, summary)
        sessions.start(self.master, mission)
        for raider, (*_, originals) in zip(self.party, CAST, strict=True):
            sessions.mark_present(self.master, raider)
            weapons.pack(self.seat_of(raider), raider, originals.split()[3:])
        return mission

    def travel(self, codes: str, rolls: int) -> None:
        for raider, code, dl in islice(zip(cycle(self.party), cycle(codes.split()), cycle([3, 2, 5, 4, 1])), rolls):
            checks.check(self.seat_of(raider), raider, code, Level(dl), Throw())

    def ask(self, code: str, dl: int, purpose: str) -> None:
        request = checks.ask(self.master, self.party, code, Level(dl, label=purpose), Audience.EVERYONE).request
        for raider in self.party:
            requests.answer(self.seat_of(raider), request, raider)

    def prepare(self, name: str, count: int, battle_ability: int, attack: str) -> list[Opponent]:
        values = {"name": name, "rank": battle_ability, "max_vitality": 2 + battle_ability}
        return self.add_opponents(values, {"name": attack, "damage": "1d5"}, count)

    def attack(self, character: Raider, foe: Opponent) -> Entry:
        weapon = "SLING" if character.name in ("Tamsin", "Corwin") else "HTH"
        return combat.attack(self.seat_of(character), character, weapon, foe, 0, Throw())

    def recite(self, raider: Raider) -> None:
        runes.recite(self.seat_of(raider), WordRune.objects.get(figure=raider))
        maturity.award(self.master, [raider], "SS", 2, "recited a WordRune from memory")


def fill(owner: User) -> Campaign:
    table = RaiderTable(owner)
    library.fill_lightraiders(table.campaign)
    master = table.master
    for member in CAST:
        table.arrive(*member, device=member is not CAST[-1])
    tamsin, corwin, isolde, bram = table.party

    ford = table.set_out(
        "The Ferryman's Lantern", "A village's only ferryman has vanished, and his lantern still burns."
    )
    messages.say(master, "The river is in flood. On the far bank, a light swings three times and goes out.")
    table.travel("VIS LIS TE KN WM", 10)
    table.ask("WM", 2, "swim the ford")
    table.fight(table.prepare("Marsh Goblin", 3, 3, "Barbed club"), rounds=3)
    table.recite(corwin)
    maturity.award(master, table.party, "KI", 3, "carried the ferryman home")
    xp.award(master, [tamsin, corwin, isolde], "WM", 8, "instruction, from the ferryman")
    table.stop(ford, Adventure.State.COMPLETE, 20, STORIES[0])

    mine = table.set_out("The Silver Deep", "Miners are kept below ground by a promise of riches that is never paid.")
    messages.say(master, "The foreman smiles, and offers each of you a silver coin just for listening.")
    table.ask("WIS", 5, "see through the offer")
    table.travel("QM CLS SE TL CO", 15)
    maturity.award(master, [tamsin, bram], "SC", 6, "refused the foreman's silver")
    xp.award(master, [isolde], "CLS", 20, "practice, a long day on the shaft ropes")
    table.stop(mine, Adventure.State.RUNNING, 13, STORIES[1])

    table.write(world.LIGHTRAIDERS)
    sessions.start(master, mine)
    messages.say(master, "Wren Tallow brings a map from Old Wystan, and begs you to find her brother below.")
    table.show("Wystan's map")
    table.travel("EN HO BWS", 9)
    weapons.find(table.seat_of(tamsin), tamsin, "SPEAR")
    table.recite(isolde)
    table.fight(table.prepare("Pit Troll", 1, 7, "Mattock"), rounds=3)
    set_star(master, maturity.award(master, [bram], "GO", 10, "went back for the last miner"), True)
    maturity.raise_by_hand(master, bram, "GO", 10)
    xp.award(master, [tamsin], "WM", 7, "practice, in the flooded gallery")
    table.stop(mine, Adventure.State.COMPLETE, 6, STORIES[2])

    table.set_out("The Watchtower at Dawn", "A beacon has been dark for three nights. Light it before the pass closes.")
    prep.fill_lightraiders(master, table.session.adventure)
    table.write(world.LIGHTRAIDERS_SCENES, table.session.adventure)
    table.illustrate("watchtower.png")
    xp.claim(table.seat_of(corwin), corwin, "SWORD", 3, "practice, sparring with Tamsin")
    messages.say(master, "Fog fills the pass. Somewhere above you, a door is banging in the wind.")
    table.ask("LIS", 4, "what moves in the fog?")
    table.travel("CO TE WM", 4)
    return table.campaign
