"""A roll as one viewer may know it. A hidden Difficulty is masked here, with all that follows from it."""

from dataclasses import dataclass
from typing import Any, Literal, TypedDict, cast

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Value, When, prefetch_related_objects

from campaign.feed.audiences import readable
from campaign.feed.models import Audience, Entry
from campaign.feed.undo import load_corrections
from campaign.seats.models import Seat
from rolls.kinds import ROLL_KINDS, RollKind
from rolls.models import Mode, Outcome, Roll, Terms

OUTCOME_LABELS = dict(Outcome.choices)


def is_masked(seat: Seat, terms: Terms) -> bool:
    return terms.difficulty_hidden and not seat.is_master


def _shown_outcome(outcome: str, masked: bool) -> str:
    return Outcome.FAILURE.value if masked and outcome == Outcome.NEAR_MISS else outcome


def rolls_for(seat: Seat) -> QuerySet[Any]:
    """The rolls that a seat may read, with `shown_difficulty`, `shown_chance` and `shown_outcome`.

    Filter, count and export by those three, never by the columns behind them.
    """
    rolls = Roll.objects.filter(readable(seat, "entry__"))
    if seat.is_master:
        return rolls.annotate(shown_difficulty=F("difficulty"), shown_chance=F("chance"), shown_outcome=F("outcome"))
    near_miss = When(difficulty_hidden=True, outcome=Outcome.NEAR_MISS, then=Value(Outcome.FAILURE.value))
    return rolls.annotate(
        shown_difficulty=Case(When(difficulty_hidden=False, then="difficulty")),
        shown_chance=Case(When(difficulty_hidden=False, then="chance")),
        shown_outcome=Case(near_miss, default="outcome"),
    )


def load_rolls(entries: list[Entry]) -> None:
    prefetch_related_objects([entry for entry in entries if "shot" in entry.data], "about")
    blockable = [entry.roll for entry in entries if entry.roll.detail.get("blockable")]
    prefetch_related_objects(blockable, "target")
    for roll in blockable:
        if roll.target and roll.target.player_id:
            # Their card has a button that other players' lack.
            roll.entry.other_players = [roll.target.player_id]
    paired = {entry.id: entry.roll for entry in entries if entry.roll.mode != Mode.PLAIN}
    if not paired:
        return
    # A game master's secret roll for the character does not count: losing the Switch button would reveal it.
    player = F("figure__player")
    known = Q(audience=Audience.EVERYONE) | Q(author=player) | Q(recipient=player)
    later = Entry.objects.filter(known, figure=OuterRef("figure"), id__gt=OuterRef("id"), kind="roll")
    for entry_id in Entry.objects.filter(Exists(later), id__in=paired).values_list("id", flat=True):
        paired[entry_id].superseded = True


def load_revised(entries: list[Entry]) -> None:
    prefetch_related_objects(entries, "about__roll")
    load_corrections(entries)


class Version(TypedDict):
    """What an amendment keeps of a roll, before and after."""

    difficulty: int | None
    mode: Literal["negative", "plain", "positive"]
    face: int | None
    outcome: str


@dataclass
class RollPresenter:
    roll: Roll
    seat: Seat

    def __post_init__(self) -> None:
        roll = self.roll
        self.kind: RollKind = ROLL_KINDS[roll.kind]
        self.masked = is_masked(self.seat, roll)
        self.difficulty = None if self.masked else roll.difficulty
        self.chance = None if self.masked else roll.chance
        self.outcome = _shown_outcome(roll.outcome, self.masked)
        self.verdict = "Success at a cost" if roll.at_a_cost else OUTCOME_LABELS.get(self.outcome, "")
        if roll.blocked:
            self.verdict += ", but blocked"

    @property
    def other_face(self) -> int | None:
        faces = self.roll.faces
        return faces[1 - self.roll.chosen] if len(faces) == 2 else None

    @property
    def controls(self) -> bool:
        """The viewer acts for whoever rolled."""
        entry = self.roll.entry
        return self.seat.runs(entry.figure) if entry.figure else entry.author_id == self.seat.id

    @property
    def may_act(self) -> bool:
        return self.controls and not self.roll.entry.struck

    @property
    def spent(self) -> bool:
        """The result has led to another roll, or someone has applied it to a sheet."""
        follow_ups = self.roll.entry.loaded_follow_ups
        return self.roll.used or any(spends_roll(each) and not each.struck for each in follow_ups)

    @property
    def may_switch(self) -> bool:
        roll = self.roll
        if not self.kind.switchable or self.other_face in (None, roll.face):
            return False
        players_choice = roll.mode == Mode.POSITIVE and not roll.was_blind
        entitled = self.seat.is_master or (players_choice and self.controls)
        return entitled and not (self.spent or roll.superseded or roll.entry.struck)

    @property
    def may_repeat(self) -> bool:
        # An answer to a request is given once, and what one roll led to is rolled once.
        return self.kind.repeatable and self.controls and not self.roll.entry.about_id

    @property
    def may_reveal(self) -> bool:
        entry = self.roll.entry
        if entry.audience == Audience.EVERYONE or (entry.figure and entry.figure.hidden):
            return False
        return self.seat.is_master or (entry.audience == Audience.PRIVATE and entry.author_id == self.seat.id)


def version_of(roll: Roll) -> Version:
    face = roll.face if ROLL_KINDS[roll.kind].paired_die else roll.total
    return {"difficulty": roll.difficulty, "mode": cast(Any, roll.mode), "face": face, "outcome": roll.outcome}


def describe_version(version: Version, kind: str, masked: bool) -> str:
    terms = []
    if version["difficulty"] is not None and not masked:
        terms.append(f"{ROLL_KINDS[kind].difficulty_label} {version['difficulty']}")
    if version["mode"] != Mode.PLAIN:
        terms.append(f"{Mode(version['mode']).label} Die")
    verdict = OUTCOME_LABELS.get(_shown_outcome(version["outcome"], masked), "")
    return ", ".join([*terms, f"{version['face']} {verdict}".strip()])


def spends_roll(entry: Entry) -> bool:
    """A person applied the result of the roll that this entry is about."""
    return bool(entry.data.get("spends_roll"))
