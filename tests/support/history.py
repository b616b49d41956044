"""Random histories, for proving that Undo gives what the campaign would hold had an entry never been made.

A history is played with Undo, Redo, Void and Restore among its steps. Then the steps that still stand are played in a
fresh campaign, where nothing is ever undone. The two campaigns must hold the same.

A roll keeps its verdict when a score changes under it, so the dice here are ones that pass or fail with any score.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

from django.apps import apps
from django.db import transaction

from campaign.exceptions import Refused
from campaign.feed.cards import card_of
from campaign.feed.models import Entry
from campaign.feed.undo import undo
from characters.adventures.models import Attendance, Part
from characters.combat.models import Attack
from characters.combat.services import fights, opponents
from characters.companions.models import Companion
from characters.gear.models import Holding
from characters.planning.models import Plan
from characters.sheets.models import Character
from characters.training.models import Award, Skill
from characters.training.ratings import AbilityList
from rolls.requests.models import Answer
from rolls.services import corrections
from tests.support.cast import now


class Skip(Exception):
    """This step makes no sense in the campaign as it is."""


@dataclass
class Step:
    name: str
    play: Callable
    """Takes the run, and returns the step's entry. It must make the same choices each time."""
    entry: Entry | None = None


@dataclass
class Run:
    table: object
    is_proof: bool = False
    """True while the standing steps are played again."""
    made: dict = field(default_factory=dict)
    """By the number of a step: its entry."""

    def __getattr__(self, name):
        return getattr(self.table, name)

    def entry_of(self, number):
        if number not in self.made:
            raise Skip
        return now(self.made[number])

    def holding_of(self, number, model):
        return model.objects.get(pk=self.entry_of(number).changes.first().holding_id)


def state_of(table):
    """All that a campaign holds, by name, as ids differ from one run to the next."""
    campaign = table.campaign
    held = {}
    for model in (each for each in apps.get_models() if Holding in each.__bases__ and each is not Skill):
        for row in model.objects.filter(figure__campaign=campaign, held=1):
            values = {name: getattr(row, name) for name in row.stats}
            # A pile that came back beside a like one holds what the two would have held together.
            quantity = values.pop("quantity", 1)
            pile = (row.figure.name, *values.items())
            held[pile] = held.get(pile, 0) + quantity
    sheets, abilities = list(campaign.game.sheets(campaign)), AbilityList(campaign)
    fight = fights.current(campaign)
    foes = opponents.not_taken_back().filter(campaign=campaign)
    companions = Companion.objects.filter(campaign=campaign)
    attacks = Attack.objects.filter(opponent__in=foes).order_by("opponent", "id")
    attendance = Attendance.objects.filter(session__campaign=campaign)
    parts = Part.objects.filter(adventure__in=campaign.adventures.all())
    waiting = Answer.objects.filter(figure__campaign=campaign, waiting=True)
    skills = [{code: each.skill for code, each in abilities.ratings(sheet).items() if each.skill} for sheet in sheets]
    awards = Award.objects.filter(skill__figure__campaign=campaign, skill__ability__listed=True)
    return {
        "figures": [
            {name: getattr(each, name) for name in (*each.stats, "hidden")} for each in (*sheets, *companions, *foes)
        ],
        "attacks": list(attacks.values_list("name", "damage")),
        "held": {pile: count for pile, count in held.items() if count},
        "list": abilities.definitions,
        "skills": [{code: [getattr(own[code], name) for name in Skill.stats] for code in own} for own in skills],
        "xp": sorted((each.points, each.potential, each.at_potential) for each in awards if each.counts),
        "claims": sorted(each.points for each in awards if each.is_waiting),
        "adventures": list(campaign.adventures.values_list("title", "state")),
        "sessions": [
            (each.adventure.title, each.pk == campaign.running_session_id) for each in campaign.sessions.all()
        ],
        "attendance": sorted(attendance.values_list("session__adventure__title", "character__name")),
        "rulings": sorted(parts.values_list("adventure__title", "character__name", "ruling")),
        "plan": [each.starts_at for each in Plan.objects.filter(campaign=campaign, cancelled=False)],
        "tracks": list(campaign.tracks.filter(is_on_table=True).values_list("name", "steps", "markers", "is_open")),
        "asked": sorted(waiting.values_list("figure__name", flat=True)),
        "fight": fight and (fight.round, fight.acting.name),
        "messages": list(campaign.entries.filter(kind="message", struck=False).values_list("text", flat=True)),
        **table.more_state(),
    }


class History:
    def __init__(self, make_table, moves, seed, coverage, *, steered=False):
        self.make_table, self.moves, self.random = make_table, moves, random.Random(seed)
        self.run, self.steps, self.log = Run(make_table()), [], [f"{make_table.__name__}, seed {seed}"]
        self.coverage, self.steered, self.corrected_kinds, self.refusals = coverage, steered, set(), 0
        self.move = None

    def numbers_of(self, *names):
        return [number for number, step in enumerate(self.steps) if step.name in names]

    def earlier(self, *names):
        """The number of one of the last few steps with these names."""
        self.coverage.needs[self.move.__name__].update(names)
        if not (numbers := self.numbers_of(*names)):
            raise Skip
        return self.random.choice(numbers[-2:])

    def play(self, length):
        while len(self.log) < length:
            if self.steps and self.random.random() < 0.2:
                self.correct()
            else:
                self.advance()

    def advance(self):
        usual = [getattr(each, "weight", 1) for each in self.moves]
        weights = self.coverage.steered_weights(self.moves) if self.steered else usual
        move = self.move = self.random.choices(self.moves, weights)[0]
        try:
            step = Step(move.__name__, move(self.random, self))
            step.entry = step.play(self.run)
        except (Skip, Refused):
            return
        if step.entry:
            self.run.made[len(self.steps)] = step.entry
            self.log.append(f"{len(self.steps)} {step.name}: {step.entry.text}")
            self.steps.append(step)
            posted = set(self.run.campaign.entries.filter(pk__gte=step.entry.pk).values_list("kind", flat=True))
            self.coverage.posts[step.name] |= posted
            if self.steered and posted & self.coverage.untried:
                self.toggle(step)
            elif self.random.random() < 0.15:
                self.undo_a_part(step)

    def undo_a_part(self, step):
        """What came of an entry by itself can be undone alone. Undone and redone, it changes nothing."""
        for part in step.entry.follow_ups.filter(kind__in=["effect", "reset", "credit", "status", "xp"])[:1]:
            before = state_of(self.run.table)
            undo(self.run.master, undo(self.run.master, part))
            self.log.append(f"  undo and redo its {part.kind}")
            self.require(before)

    def correct(self):
        struck = [each for each in self.steps if now(each.entry).struck]
        # So that a few short histories reach every kind.
        untried = [each for each in self.steps[-10:] if each.entry.kind in self.coverage.untried]
        wanted = struck if struck and self.random.random() < 0.35 else self.steps[-self.random.choice([3, 8, 100]) :]
        step, before = (
            self.random.choice(untried if untried and self.random.random() < 0.5 else wanted),
            state_of(self.run.table),
        )
        was_struck = now(step.entry).struck
        if not self.toggle(step):
            self.require(before)
        elif not was_struck and self.random.random() < 0.25 and step.entry.kind not in ("message", "sighting"):
            assert self.toggle(step), self.story()
            self.require(before)

    def toggle(self, step):
        master, entry = self.run.master, now(step.entry)
        standing = set(self.run.campaign.entries.filter(struck=False).values_list("pk", flat=True))
        try:
            if entry.kind == "roll":
                corrections.set_void(master, entry, not entry.struck)
            elif entry.struck and entry.struck_by.kind == "undo" and entry.struck_by.about == entry:
                undo(master, entry.struck_by)
            elif card_of(master, entry).may_undo:
                undo(master, entry)
            else:
                return False
        except Refused as refused:
            self.log.append(f"  refused for {self.steps.index(step)}: {refused}")
            self.refusals += 1
            return False
        self.log.append(f"  {'restore' if entry.struck else 'strike'} {self.steps.index(step)}")
        self.corrected_kinds |= set(Entry.objects.filter(pk__in=standing, struck=True).values_list("kind", flat=True))
        self.coverage.untried -= self.corrected_kinds
        return True

    def require(self, state):
        found = state_of(self.run.table)
        differing = {name: (found[name], state[name]) for name in state if found[name] != state[name]}
        assert not differing, f"{self.story()}\n{differing}"

    def story(self):
        return "\n".join(self.log)

    def state_without_the_undone(self):
        standing = [(number, step) for number, step in enumerate(self.steps) if not now(step.entry).struck]
        with transaction.atomic():
            run = Run(self.make_table(), is_proof=True)
            for number, step in standing:
                try:
                    run.made[number] = step.play(run)
                except Refused as refused:
                    # Asking for what is so already, or for more than fits, stands and changes nothing.
                    assert getattr(step.play, "may_be_idle", False), f"{self.story()}\n{number} is refused: {refused}"
            state = state_of(run.table)
            transaction.set_rollback(True)
        return state


def may_be_idle(play):
    play.may_be_idle = True
    return play


def weighted(weight):
    def mark(move):
        move.weight = weight
        return move

    return mark


def alive(character):
    return now(character).status == Character.Status.ACTIVE
