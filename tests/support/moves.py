"""The steps of a random history. Each makes its choices, and returns what plays them on a run.

`first` grows and fights, `second` dies and comes back, and `third` stays as they are.
`boss` never falls, and `minion` does.
"""

import datetime

from campaign.acts import Act
from campaign.chat import services as messages
from campaign.models import Adventure
from characters.adventures.services import adventures, periods, sessions
from characters.combat.services import damage, fights, opponents
from characters.games.lightraiders.models import GridCell, Settings, WordRune
from characters.games.lightraiders.services import checks, combat, grid, maturity, runes
from characters.games.lightraiders.services.checks import Level
from characters.games.solar_blades.models import Power, Talent, rules_of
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
from characters.ledger.writing import By
from characters.sheets import services as sheets
from characters.training.models import Award
from characters.training.ratings import AbilityList
from characters.training.rules import Definition, Kind
from characters.training.services import lists, skills, weapons, xp
from rolls.dice_source import Throw
from rolls.requests import services as requests
from tests.support import (
    companion_moves,
    effect_moves,
    encounter_moves,
    fight_moves,
    house_moves,
    planning_moves,
    raider_moves,
    ship_moves,
    track_moves,
)
from tests.support.cast import now
from tests.support.history import Skip, alive, may_be_idle, weighted
from tests.support.raiders import PilotTable, RaiderTable

LONG_AGO = datetime.date(2020, 1, 1)


class Cast:
    def set_out(self, first, second, third):
        self.first, self.second, self.third = first, second, third
        self.ogre = self.opponent("Ogre", rank=30, damage="1d3+4")
        self.boss = self.opponent("Boss", rank=0, vitality=900)
        self.minion = self.opponent("Minion", vitality=6)
        self.lurker = self.opponent("Lurker", hidden=True)
        self.start()
        fights.set_order(self.master, [first, self.boss])


class SolarCast(Cast, PilotTable):
    LEARNED, SCORES, WEAPON = "PILOT", ["agility", "intellect"], "LANCE"

    def __init__(self):
        super().__init__()
        # With adventures to spare, as taking one back never takes back a Level.
        vex = self.hero(self.ana, name="Vex", archetype="nimble", agility=5, intellect=6, physique=9, progress=60)
        skills.choose_originals(self.master, vex, [self.WEAPON])
        holdings.add(self.master, self.kaylia, Power, {"name": "Flare"})
        holdings.add(self.master, vex, Talent, {"name": "Feint", "by_level": 1, "comes_back": "day"})
        self.fumbler = self.hero(self.ben, name="Oaf")
        self.ace, self.dummy = self.hero(self.ben, name="Ace"), self.opponent("Dummy", rank=1, vitality=900)
        self.give(self.ace, "Buckler", "Shield")
        self.set_out(vex, self.brakka, self.kaylia)
        companion_moves.set_out(self, self.hero(self.master, name="Spare"))
        ship_moves.set_out(self)

    def more_state(self):
        return {"rules": rules_of(self.campaign), "ships": ship_moves.state_of_ships(self.campaign)}


class RaiderCast(Cast, RaiderTable):
    LEARNED, SCORES, WEAPON = "WM", ["joy", "self_control", "strength"], "SLING"

    def __init__(self):
        super().__init__()
        self.configure(units_per_point=10, direction="under")
        holdings.add(self.master, self.tamsin, WordRune, {"name": "Lamp"})
        self.set_out(self.tamsin, self.corwin, self.raider(self.ben, "Isolde"))
        companion_moves.set_out(self, self.raider(self.master, "Spare"))

    def more_state(self):
        cells = GridCell.objects.filter(campaign=self.campaign).values_list("rating", "dl", "number")
        return {"grid": (sorted(cells), Settings.objects.get(campaign=self.campaign).direction)}


def need(condition):
    if not condition:
        raise Skip


@weighted(3)
def hurt(random, history):
    who, amount = random.choice(["first", "first", "third", "minion"]), random.randint(1, 12)
    return may_be_idle(lambda run: sheets.damage(run.master, getattr(run, who), amount))


@weighted(2)
def heal(random, history):
    who, amount = random.choice(["first", "first", "third", "minion"]), random.randint(1, 12)
    return may_be_idle(lambda run: sheets.heal(run.master, getattr(run, who), amount))


def typed(run, who, values):
    sheet = now(getattr(run, who))
    if run.is_proof:
        # A value that was typed in stands, even if the sheet now has it already.
        return run.campaign.game.edit(Act(run.master, run.campaign), sheet, dict(values), "Edited")
    return sheets.edit_sheet(run.master, sheet, dict(values))


@weighted(2)
def edit_score(random, history):
    values = {random.choice(history.run.SCORES): random.choice([random.randint(2, 10), By(1), By(-1)])}
    return lambda run: typed(run, "first", values)


def edit_vitality(random, history):
    values = {"vitality": random.choice([random.randint(0, 8), By(3), By(-3)])}
    return lambda run: typed(run, "first", values)


def edit_opponent(random, history):
    number = len(history.steps)
    values = random.choice([{"max_vitality": 7 + number}, {"notes": f"Note {number}"}])
    attacks = random.choice([None, [{"name": f"Bite {number}", "damage": "1d4"}]])
    return lambda run: opponents.edit(run.master, run.minion, values, attacks)


def edit_armour(random, history):
    values = {"armour": By(random.choice([-1, 1, 2]))}
    return lambda run: opponents.edit(run.master, run.boss, values)


def reveal(random, history):
    return lambda run: opponents.reveal(run.master, [run.lurker])


def say(random, history):
    text = f"Line {len(history.steps)}"
    return lambda run: messages.say(run.ana, text)


def add_arrows(random, history):
    who, quantity = random.choice(["first", "second"]), random.randint(1, 9)
    return lambda run: holdings.add(
        run.master, getattr(run, who), Item, {"name": "Arrow", "quantity": quantity, "load": 1}
    )


def hand_arrows(random, history):
    number, quantity = history.earlier("add_arrows"), random.randint(1, 3)

    def play(run):
        item = run.holding_of(number, Item)
        return holdings.hand(run.master, item, run.campaign.stash, quantity)

    return play


def add_counter(random, history):
    values = {"name": f"Fuel {len(history.steps)}", "maximum": 3, "value": random.randint(0, 3)}
    return lambda run: holdings.add(run.master, run.first, Counter, values)


@weighted(2)
def step_counter(random, history):
    number, by = history.earlier("add_counter"), random.choice([-1, 1])
    return may_be_idle(lambda run: holdings.step(run.master, run.holding_of(number, Counter), "value", by))


def remove_counter(random, history):
    number = history.earlier("add_counter")
    return lambda run: holdings.remove(run.master, run.holding_of(number, Counter))


def add_condition(random, history):
    values = {"name": f"Poison {len(history.steps)}", "rounds": random.randint(1, 3)}
    return lambda run: holdings.add(run.master, run.first, Condition, values)


@weighted(4)
def next_turn(random, history):
    def play(run):
        need(fight := fights.current(run.campaign))
        return fights.next_turn(run.master, fight.acting)

    return play


@weighted(2)
def back(random, history):
    """Back is the Undo of a turn, so it is no step of its own."""
    correction = fights.previous_turn(history.run.master)
    history.log.append("  back")
    history.corrected_kinds |= set(correction.struck_entries.values_list("kind", flat=True))
    history.coverage.untried -= history.corrected_kinds
    raise Skip


def end_or_start_fight(random, history):
    if fights.current(history.run.campaign):
        return lambda run: fights.end(run.master)
    return lambda run: fights.set_order(run.master, [run.first, run.boss])


def new_day(random, history):
    return lambda run: periods.new_day(run.master)


def set_status(random, history):
    status = 1 - min(1, now(history.run.second).status)

    def play(run):
        return sheets.set_status(run.master, run.second, status)

    return play


def adventure_titled(run, title):
    return Adventure.objects.get(campaign=run.campaign, title=title)


def some_title(random, history):
    need(titles := list(history.run.campaign.adventures.values_list("title", flat=True)))
    return random.choice(titles)


@weighted(1.5)
def close_or_start(random, history):
    if history.run.campaign.running_session:
        state, absent = random.choice(["running", "complete", "complete", "abandoned"]), random.random() < 0.2
        ruling = random.choice([None, None, "died", "no_credit"]) if alive(history.run.second) else None

        def close(run):
            session, rulings = run.campaign.running_session, {run.second: ruling} if ruling else {}
            verdict = adventures.Verdict(state, present=[], absent=[run.second] if absent else [], rulings=rulings)
            return adventures.close(run.master, session.adventure, session, verdict)

        return close
    title = f"Quest {len(history.steps)}"

    def start(run):
        adventure = Adventure()
        adventures.save_adventure(run.master, adventure, title)
        entry = sessions.start(run.master, adventure)
        sessions.correct(run.master, run.campaign.running_session, present={run.first: True, run.second: True})
        return entry

    return start


@weighted(2)
def reopen_or_close(random, history):
    title = some_title(random, history)
    if adventure_titled(history.run, title).is_over:
        return lambda run: adventures.reopen(run.master, adventure_titled(run, title))
    return lambda run: adventures.close(run.master, adventure_titled(run, title), None, adventures.Verdict("complete"))


def correct_cell(random, history):
    title, ruling = some_title(random, history), random.choice(["credit", "no_credit", None])
    is_present = random.random() < 0.5
    need(adventure_titled(history.run, title).sessions.exists())

    def play(run):
        adventure = adventure_titled(run, title)
        first = adventure.sessions.all()[:1]
        attended = {} if ruling else dict.fromkeys(first, is_present)
        return adventures.correct_part(run.master, adventure, run.first, attended, ruling)

    return play


def enter_past(random, history):
    title = f"Past {len(history.steps)}"
    return lambda run: adventures.enter_past(run.master, title, "", LONG_AGO, [run.first])


@weighted(2)
def remove_past(random, history):
    title = f"Past {history.earlier('enter_past')}"
    need(history.run.campaign.adventures.filter(title=title).exists())
    return lambda run: adventures.remove(run.master, adventure_titled(run, title))


@weighted(2)
def discard_past_session(random, history):
    title = f"Past {history.earlier('enter_past')}"
    need(history.run.campaign.sessions.filter(adventure__title=title).exists())
    return lambda run: sessions.discard(run.master, adventure_titled(run, title).sessions.get())


@weighted(2)
def award_xp(random, history):
    points = random.choice([3, 15, 25, 70])
    return lambda run: xp.award(run.master, [run.first], run.LEARNED, points, "practice")


def claim_xp(random, history):
    points = random.choice([4, 22])
    return lambda run: xp.claim(run.ana, run.first, run.LEARNED, points, "practice")


def approve_claim(random, history):
    number = history.earlier("claim_xp")
    return lambda run: xp.answer_claims(run.master, [Award.objects.get(claim=run.entry_of(number))], True)


def type_potential(random, history):
    potential = 2 + len(history.steps) % 90
    return lambda run: skills.type_potential(run.master, run.first, run.LEARNED, potential)


def change_formula(random, history):
    code = random.choice([history.run.LEARNED, *history.run.campaign.game.needed_abilities & {"PV"}])
    unique = len(history.steps)
    score = next(iter(history.run.campaign.game.score_columns)) if code != "PV" else "JO"
    formula = f"{score}*{random.choice([1, 2, 4])} + {unique} - {unique}"

    def play(run):
        old = AbilityList(run.campaign).definitions[code]
        return lists.revise(run.master, lists.Revision([Definition(code, old.name, old.kind, formula)]))

    return play


@weighted(0.5)
def add_ability(random, history):
    code, score = f"NEW{len(history.steps)}", random.choice(list(history.run.campaign.game.score_columns)[:3])
    return lambda run: lists.revise(run.master, lists.Revision([Definition(code, code, Kind.OPTIONAL, score)]))


def pack(random, history):
    codes = random.choice([[], [history.run.WEAPON]])
    return lambda run: weapons.pack(run.master, run.first, codes)


@weighted(2)
def roll_damage(random, history):
    number, face = history.earlier("attack", "be_attacked"), random.randint(1, 3)
    return lambda run: damage.roll_damage(run.master, run.entry_of(number), faces=[face])


@weighted(2)
def apply_damage(random, history):
    number = history.earlier("roll_damage")
    return lambda run: damage.apply_damage(run.master, run.entry_of(number))


@weighted(20)
def answer(random, history):
    need(history.steps and history.steps[-1].name == "ask")
    number = len(history.steps) - 1
    return lambda run: requests.answer(run.master, run.entry_of(number).request, run.first, [1])


SHARED = [
    hurt, heal, edit_score, edit_vitality, edit_opponent, edit_armour, reveal,
    say, add_arrows, hand_arrows, add_counter,
    step_counter, remove_counter, add_condition, next_turn, back, end_or_start_fight, new_day, set_status,
    close_or_start, reopen_or_close, correct_cell, enter_past, remove_past, discard_past_session, award_xp, claim_xp,
    approve_claim, type_potential, change_formula, add_ability, pack, roll_damage, apply_damage, answer,
]  # fmt: skip


class Solar:
    change_rules = house_moves.change_rules

    @weighted(2)
    def attack(random, history):
        return lambda run: trained.attack(run.ana, run.first, run.WEAPON, run.boss, Circumstances(), Throw(faces=[1]))

    def be_attacked(random, history):
        return lambda run: opponents.attack(run.master, run.ogre.attacks.get(), run.third, "plain", Throw(faces=[19]))

    def ask(random, history):
        return lambda run: trained.ask(run.master, [run.first, run.second], run.LEARNED, Circumstances(), "everyone")

    def level_up(random, history):
        level, faces = now(history.run.first).level + 1, random.choices([1, 20], k=3)
        return lambda run: levels.level_up(run.ana, run.first, level, "willpower", faces)

    @weighted(0.5)
    def type_progress(random, history):
        values = {"progress": 40 + len(history.steps)}
        return lambda run: typed(run, "first", values)

    def credit_roll(random, history):
        return lambda run: small_rolls.roll_credits(run.ana, run.third, 10, "", Throw(faces=[6]))

    def credit_points(random, history):
        amount = random.choice([100, 40, -40, -100])

        def play(run):
            # A spending that stands takes what is there.
            held = now(run.third).credit_points
            return heroes.add_credit_points(run.ana, run.third, max(amount, -held) if run.is_proof else amount)

        return play

    def recover(random, history):
        return lambda run: small_rolls.roll_recovery(run.ana, run.third, Throw(faces=[5]))

    def invoke(random, history):
        return lambda run: abilities.invoke_complication(run.ana, run.third)

    def luck_roll(random, history):
        return lambda run: small_rolls.roll_luck(run.ana, run.third, Throw(faces=[6]))

    def lose_luck(random, history):
        number = history.earlier("luck_roll")
        return lambda run: small_rolls.lose_one(run.ana, run.entry_of(number))

    def use_ability(random, history):
        code = random.choice(["dodge", "lucky"])
        return lambda run: abilities.use_ability(run.ana, run.first, code, Throw())

    def use_talent(random, history):
        return lambda run: abilities.use_talent(run.ana, Talent.objects.get(figure=run.first))

    def cast(random, history):
        level = random.randint(1, 5)
        return lambda run: powers.cast(run.ana, Power.objects.get(figure=run.third), level, "plain", Throw(faces=[20]))

    def lose_power(random, history):
        number = history.earlier("cast")
        return lambda run: powers.lose_for_the_day(run.ana, run.entry_of(number))

    def sanity_test(random, history):
        return lambda run: attribute_tests.test_sanity(
            run.ana, run.third, "terrible", Circumstances(), Throw(faces=[20])
        )

    def lose_sanity(random, history):
        number = history.earlier("sanity_test")
        return lambda run: small_rolls.roll_sanity_loss(run.ana, run.entry_of(number), [6])


class Raiding:
    @weighted(2)
    def attack(random, history):
        return lambda run: combat.attack(run.ana, run.first, run.WEAPON, run.boss, 0, Throw(faces=[10, 1]))

    def be_attacked(random, history):
        return lambda run: opponents.attack(run.master, run.ogre.attacks.get(), run.first, "plain", Throw(faces=[1, 8]))

    def ask(random, history):
        return lambda run: checks.ask(run.master, [run.first, run.second], run.LEARNED, Level(1), "everyone")

    @weighted(3)
    def award_units(random, history):
        code, units = random.choice(["JO", "SC", "ST"]), random.choice([4, 7, 25])
        return lambda run: maturity.award(run.master, [run.first], code, units)

    def raise_by_hand(random, history):
        cost = random.choice([0, 4, 7])
        return lambda run: maturity.raise_by_hand(run.master, run.first, "ST", cost)

    def recite(random, history):
        return lambda run: runes.recite(run.ana, WordRune.objects.get(figure=run.first))

    def fill_grid(random, history):
        numbers, direction = {(random.randint(1, 3), 1): len(history.steps)}, random.choice(["", "", "over", "under"])
        if direction == Settings.objects.get(campaign=history.run.campaign).direction:
            direction = ""
        return lambda run: grid.fill(run.master, numbers, direction)


SHARED += fight_moves.MOVES
SHARED += encounter_moves.MOVES
SHARED += companion_moves.MOVES
SHARED += planning_moves.MOVES
SHARED += effect_moves.MOVES
SHARED += track_moves.MOVES


def moves_of(game):
    return [*SHARED, *(move for name, move in vars(game).items() if not name.startswith("_"))]


GAMES = {
    "solar_blades": (SolarCast, moves_of(Solar) + effect_moves.SOLAR + ship_moves.SOLAR),
    "lightraiders": (RaiderCast, moves_of(Raiding) + raider_moves.MOVES),
}
