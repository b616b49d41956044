"""Random training, checked after every step against a paper ledger that counts XP one point at a time."""

from dataclasses import dataclass

from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from characters.games.lightraiders.models import COLUMNS
from characters.ledger.audit import audit
from characters.sheets import services as sheets
from characters.training.models import Settings
from characters.training.services import xp
from rolls.services import corrections
from tests.support.raiders import TAMSIN, RaiderTable
from tests.support.ready_made import ready_made
from tests.support.selection import random_histories

pick = st.integers(0, 99)


@dataclass
class Line:
    points: int
    potential: int
    step: int
    stands: bool = True


@dataclass
class PaperRoll:
    entry: object
    face: int
    rating: int
    dl: int
    blind: bool
    void: bool = False
    line: Line | None = None

    def earns(self):
        chance = min(95, max(5, 50 + 10 * (self.rating - self.dl)))
        return self.face <= chance and not self.blind and not self.void


class Swimming(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.table = ready_made(RaiderTable)
        self.table.start()
        self.scores, self.step = dict(TAMSIN), 20
        self.lines, self.awards, self.rolls = [], [], []

    def teardown(self):
        differences = audit(self.table.campaign)
        transaction.savepoint_rollback(self.savepoint)
        assert differences == []

    def potential(self):
        s = self.scores
        courage = (s["LO"] + s["JO"] + s["GO"] + s["FA"] + s["SC"]) // 5
        endurance = (s["JO"] + s["PE"] + 2 * s["PA"] + s["FA"] + 2 * s["SC"]) // 7
        return (s["JO"] + s["SC"] + 2 * endurance + courage) // 5

    def on_paper(self):
        rating, held = 1, 0
        for line in filter(lambda line: line.stands, self.lines):
            for _ in range(line.points):
                if rating < line.potential:
                    held += 1
                    while held >= line.step and rating < line.potential:
                        rating, held = rating + 1, held - line.step
                    held *= rating < line.potential
        return min(rating, self.potential()), held

    def write(self, points):
        self.lines.append(Line(points, self.potential(), self.step))
        return self.lines[-1]

    def settle(self, roll):
        if roll.line:
            roll.line.stands = roll.earns()
        elif roll.earns():
            roll.line = self.write(1)

    @rule(points=st.sampled_from([1, 7, 19, 20, 45, 90]))
    def award(self, points):
        self.awards.append((self.table.award(points), self.write(points)))

    @precondition(lambda self: self.awards)
    @rule(pick=pick)
    def reverse_or_restore(self, pick):
        award, line = self.awards[pick % len(self.awards)]
        line.stands = not line.stands
        xp.set_counting(self.table.master, award, line.stands)

    @rule(code=st.sampled_from(["JO", "SC", "PA"]), score=st.integers(1, 14))
    def change_a_score(self, code, score):
        self.scores[code] = score
        sheets.edit_sheet(self.table.master, self.table.tamsin, {COLUMNS[code]: score})

    @rule(step=st.sampled_from([2, 20]))
    def change_the_step(self, step):
        self.step = step
        Settings.objects.update(xp_per_step=step)

    @rule(face=st.sampled_from([1, 30, 50, 51, 99]), dl=st.integers(1, 5), blind=st.booleans())
    def roll(self, face, dl, blind):
        entry = self.table.check(face, dl=dl, audience="blind" if blind else "everyone")
        self.rolls.append(PaperRoll(entry, face, self.on_paper()[0], dl, blind))
        if not blind:
            # Whenever an amendment earns it, the XP counts as of the roll.
            self.rolls[-1].line = self.write(1)
        self.settle(self.rolls[-1])

    @precondition(lambda self: self.rolls)
    @rule(pick=pick, how=st.sampled_from(["void", "amend", "reveal"]), dl=st.integers(0, 9))
    def correct(self, pick, how, dl):
        roll, master = self.rolls[pick % len(self.rolls)], self.table.master
        if how == "reveal" and roll.blind:
            roll.blind = False
            corrections.reveal(master, roll.entry)
        elif how == "amend" and not roll.void:
            roll.dl = dl
            corrections.amend(master, roll.entry, difficulty=dl)
        else:
            roll.void = not roll.void
            corrections.set_void(master, roll.entry, roll.void)
        self.settle(roll)

    @invariant()
    def the_sheet_matches_the_paper(self):
        rating, held = self.on_paper()
        assert self.table.standing() == (f"{rating} of {self.potential()}", held)


def test_random_training_matches_a_paper_ledger(db):
    run_state_machine_as_test(Swimming, settings=settings(max_examples=random_histories(15), stateful_step_count=40))
