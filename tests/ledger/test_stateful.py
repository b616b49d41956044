"""Random play, against a model that shares no code with the ledger."""

from dataclasses import dataclass, field

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from campaign.exceptions import Refused
from campaign.feed.undo import undo
from characters.adventures.services import adventures
from characters.games.solar_blades.services import levels
from characters.ledger.audit import audit
from characters.sheets import services as sheets
from tests.support.cast import Table, now
from tests.support.ready_made import ready_made
from tests.support.selection import random_histories

TOTAL_FOR_LEVEL = {2: 2, 3: 5, 4: 9, 5: 14, 6: 20, 7: 28, 8: 38}
ATTRIBUTES = ["physique", "agility", "intellect", "willpower"]
either = st.sampled_from([0, 1])


@dataclass
class Paper:
    """A sheet kept by hand."""

    primes: tuple
    gain: int
    scores: dict
    vitality: int
    most: int
    level: int = 1
    level_ups: list = field(default_factory=list)
    asked: list = field(default_factory=list)
    """Each change to Vitality: whether it stands, what it adds to the maximum, and what to the number."""

    def __post_init__(self):
        self.first = self.most

    def write(self, more, by):
        self.asked.append([True, more, by])
        self.add_up()
        return self.asked[-1]

    def toggle(self, line):
        line[0] = not line[0]
        self.add_up()

    def add_up(self):
        self.vitality = self.most = self.first
        for _, more, by in filter(lambda line: line[0], self.asked):
            self.most += more
            self.vitality = max(0, min(self.most, self.vitality + by))


class Campaigning(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.table = ready_made(Table)
        self.master, self.heroes = self.table.master, [self.table.kaylia, self.table.brakka]
        self.papers = [
            Paper(("agility", "intellect"), 1, dict(zip(ATTRIBUTES, (13, 8, 14, 10), strict=True)), 14, 14),
            Paper(("physique", "agility"), 2, dict(zip(ATTRIBUTES, (15, 15, 14, 10), strict=True)), 17, 17),
        ]
        self.played, self.slips = [], []

    def teardown(self):
        try:
            assert audit(self.table.campaign) == []
        finally:
            transaction.savepoint_rollback(self.savepoint)

    def earned(self, who):
        return sum(each["complete"] and who in each["counts"] for each in self.played)

    @rule(present=st.sets(either, min_size=1), complete=st.sampled_from([True, True, True, False]))
    def play(self, present, complete):
        adventure = self.master.campaign.adventures.create(title="Another")
        session = self.table.start(adventure)
        verdict = adventures.Verdict("complete" if complete else "abandoned", present=[self.heroes[n] for n in present])
        adventures.close(self.master, adventure, session, verdict)
        self.played.append({"row": adventure, "over": True, "complete": complete, "counts": set(present)})

    @precondition(lambda self: self.played)
    @rule(pick=st.integers(0, 99))
    def reopen_or_close_again(self, pick):
        each = self.played[pick % len(self.played)]
        if each["over"]:
            adventures.reopen(self.master, each["row"])
        else:
            adventures.close(self.master, each["row"], None, adventures.Verdict("complete"))
        each["over"] = each["complete"] = not each["over"]

    @precondition(lambda self: self.played)
    @rule(pick=st.integers(0, 99), who=either, counts=st.booleans())
    def award_or_withhold(self, pick, who, counts):
        each = self.played[pick % len(self.played)]
        adventures.correct_part(self.master, each["row"], self.heroes[who], {}, "credit" if counts else "no_credit")
        each["counts"] = each["counts"] | {who} if counts else each["counts"] - {who}

    @rule(who=either, chosen=st.sampled_from(ATTRIBUTES), dice=st.lists(st.integers(1, 20), min_size=3, max_size=3))
    def level_up(self, who, chosen, dice):
        paper = self.papers[who]
        if self.earned(who) < TOTAL_FOR_LEVEL[paper.level + 1]:
            with pytest.raises(Refused):
                levels.level_up(self.master, self.heroes[who], paper.level + 1, chosen)
            return
        risen, thrown = [], []
        for attribute in (chosen, *paper.primes):
            if attribute not in risen and paper.scores[attribute] < 18:
                thrown.append(dice.pop())
                risen += [attribute] * (thrown[-1] > paper.scores[attribute])
        entry = levels.level_up(self.master, self.heroes[who], paper.level + 1, chosen, thrown)
        paper.level_ups.append((entry, risen, paper.write(paper.gain, paper.gain)))
        self.grow(paper, risen, 1)

    def grow(self, paper, risen, sign):
        paper.level += sign
        for attribute in risen:
            paper.scores[attribute] += sign

    @rule(who=either)
    def undo_level_up(self, who):
        if (paper := self.papers[who]).level_ups:
            entry, risen, line = paper.level_ups.pop()
            paper.toggle(line)
            undo(self.master, entry)
            self.grow(paper, risen, -1)

    @rule(who=either, by=st.integers(-20, 20).filter(bool))
    def damage_or_heal(self, who, by):
        act = sheets.heal if by > 0 else sheets.damage
        paper = self.papers[who]
        if paper.vitality != (paper.most if by > 0 else 0):
            self.slips.append((act(self.master, self.heroes[who], abs(by)), who, paper.write(0, by)))

    @precondition(lambda self: self.slips)
    @rule(pick=st.integers(0, 99))
    def undo_any(self, pick):
        entry, who, line = self.slips.pop(pick % len(self.slips))
        self.papers[who].toggle(line)
        self.slips.append((undo(self.master, entry), who, line))

    @invariant()
    def sheets_match_the_paper(self):
        for who, (hero, paper) in enumerate(zip(map(now, self.heroes), self.papers, strict=True)):
            on_sheet = (hero.level, hero.adventures, hero.scores, hero.vitality, hero.max_vitality)
            assert on_sheet == (paper.level, self.earned(who), paper.scores, paper.vitality, paper.most)


def test_random_play_ends_with_a_clean_audit(db):
    run_state_machine_as_test(Campaigning, settings=settings(max_examples=random_histories(25), stateful_step_count=45))
