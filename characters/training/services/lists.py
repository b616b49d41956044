"""Changing a campaign's list of abilities and weapons, and seeing first what that would do."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from campaign.acts import Act, master_service
from campaign.exceptions import Refused
from campaign.feed.models import Entry
from campaign.feed.undo import InTheWay
from campaign.models import Campaign
from campaign.text import fold, listed
from characters.adventures.services import periods
from characters.gear.models import Holding
from characters.ledger.corrections import replay_figures
from characters.sheets.models import Character
from characters.training import list_history
from characters.training.formulas import FormulaError, parse
from characters.training.models import Ability, Skill
from characters.training.ratings import AbilityList, Ratings, differences, skills_of
from characters.training.rules import Definition, Kind
from characters.training.services import skills

MAX_ABILITIES = 150
# Each is a line of a character's ledger, written while the campaign is locked and nobody can roll.
MAX_NEW_SKILLS = 3_000


@dataclass(frozen=True)
class Revision:
    put: Sequence[Definition] = ()
    drop: Sequence[str] = ()
    whole: bool = False
    """`put` is the whole list: whatever it lacks is dropped."""


class Plan:
    """A revision checked against the list and every character as they stand. It refuses a faulty one."""

    def __init__(self, campaign: Campaign, revision: Revision) -> None:
        self.old = AbilityList(campaign)
        old = self.old.definitions
        new = {} if revision.whole else {code: each for code, each in old.items() if code not in revision.drop}
        new |= {each.code: each for each in revision.put}
        self._check(list(new.values()))
        _require_unused([each for code, each in old.items() if code not in new], list(new.values()))
        try:
            self.new = AbilityList(campaign, list(new.values()))
        except FormulaError as error:
            raise Refused(str(error)) from None
        self.added = [each for code, each in new.items() if code not in old]
        self.removed = [each for code, each in old.items() if code not in new]
        self.changed = [(old[code], each) for code, each in new.items() if code in old and old[code] != each]
        # A new name or damage moves no rating, and is often set in the middle of a fight.
        recast = any((was.formula, was.kind) != (now.formula, now.kind) for was, now in self.changed)
        sheets = list(self.old.game.sheets(campaign)) if self.added or self.removed or recast else []
        known = skills_of(sheets)
        self.sheets, self.skills = sheets, known
        trainable = {code for code, each in new.items() if each.kind.trainable}
        missing = [(sheet, len(trainable - known[sheet.pk].keys())) for sheet in sheets]
        if sum(count for _, count in missing) > MAX_NEW_SKILLS:
            raise Refused(
                f"With {len(sheets)} characters, add up to {MAX_NEW_SKILLS // len(sheets)} "
                "optional abilities and weapons at a time."
            )
        self.outcomes = [(sheet, *self._outcome(sheet, known[sheet.pk])) for sheet in sheets]

    def _check(self, definitions: list[Definition]) -> None:
        game, kinds = self.old.game, {each.code: each.kind for each in definitions}
        if len(definitions) > MAX_ABILITIES:
            raise Refused(f"A list holds {MAX_ABILITIES} abilities and weapons at most.")
        for needed in (each for each in game.default_abilities if each.code in game.needed_abilities):
            if kinds.get(needed.code) != needed.kind:
                raise Refused(
                    f"The rules need {needed.name}. Keep it, with the code {needed.code} and kind {needed.kind}."
                )
        names: dict[str, Definition] = {}
        scores = {fold(game.sheet_model.stats[column].label) for column in game.score_columns.values()}
        for each in definitions:
            # A list from before this check may have such a name, and must stay open to other changes.
            if fold(each.name) in scores and each != self.old.definitions.get(each.code):
                raise Refused(f"{each.name} is the name of a core score. Choose another name.")
            first = names.setdefault(fold(each.name), each)
            if first is not each and any(one != self.old.definitions.get(one.code) for one in (first, each)):
                raise Refused(f"{first.code} is named {first.name} already. Choose another name.")
            if each.kind == Kind.VITALITY and each.code not in game.needed_abilities:
                raise Refused(f"{each.name} cannot be a second vitality. Give it another kind.")

    def _outcome(self, sheet: Character, known: dict[str, Skill]) -> tuple[Ratings, Ratings]:
        scores = self.old.scores_of(sheet)
        try:
            return self.old.rate(scores, known), self.new.rate(scores, known, strict=True)
        except FormulaError as error:
            raise Refused(f"{error.code}, for {sheet}: {error.cause}") from None

    @property
    def changes(self) -> list[str]:
        """What happens to the list, in words."""
        lines = [
            f"Added {each.name} = {each.formula}" + (f", damage {each.damage}" if each.damage else "")
            for each in self.added
        ]
        for old, new in self.changed:
            parts = [
                f"{part} {before or 'none'} → {getattr(new, part) or 'none'}"
                for part, before in asdict(old).items()
                if before != getattr(new, part)
            ]
            lines.append(f"{old.name}: {', '.join(parts)}")
        return lines + [f"Removed {each.name}" for each in self.removed]

    @property
    def effects(self) -> list[tuple[str, list[str]]]:
        """Whose ratings change, and how."""
        found = []
        for sheet, before, after in self.outcomes:
            ratings, potentials = differences(before, after)
            gained = [f"{after[each.code]} {after[each.code].reads}" for each in self.added]
            lost = [f"{before[each.code]} {before[each.code].reads} → removed" for each in self.removed]
            if lines := ratings + potentials + gained + lost:
                found.append((sheet.name, lines))
        return found


def _require_unused(removed: list[Definition], staying: list[Definition]) -> None:
    for each in removed:
        if users := [other.name for other in staying if each.code in parse(other.formula).names]:
            raise Refused(f"{each.name} is used by {listed(users)}. Change those formulas first.")


def start_list(campaign: Campaign, definitions: Sequence[Definition]) -> None:
    Ability.objects.bulk_create(Ability(campaign=campaign, **asdict(each)) for each in definitions)


@master_service
def revise(act: Act, revision: Revision, **fields: Any) -> Entry:
    plan = Plan(act.campaign, revision)
    if not plan.changes:
        raise Refused("That changes nothing in the list.")
    put = [*plan.added, *(new for _, new in plan.changed)]
    _store(act, plan)
    facts = {
        "changes": plan.changes,
        "former": [asdict(each) for each in (*plan.removed, *(old for old, _ in plan.changed))],
        "put": [asdict(each) for each in put],
    }
    entry = act.post("ability_list", "Changed the list of abilities and weapons", data=facts, **fields)
    idle = skills.enrol(act, plan.sheets, entry, plan.skills)
    skills.follow(act, plan.outcomes, entry, openly=False)
    periods.mark(act, idle, entry)
    return entry


def _store(act: Act, plan: Plan) -> None:
    for each in (*plan.added, *(new for _, new in plan.changed)):
        ability, _ = act.campaign.abilities.update_or_create(code=each.code, defaults=asdict(each) | {"listed": True})
        renamed = Skill.objects.filter(ability=ability).exclude(name=each.name)
        Holding.objects.filter(pk__in=renamed.values("pk")).update(name=each.name)
        for known in plan.skills.values():
            if each.code in known:
                known[each.code].name = each.name
    act.campaign.abilities.filter(code__in=[each.code for each in plan.removed]).update(listed=False)


def revision_corrected(act: Act, entry: Entry, correction: Entry) -> None:
    """The list becomes what the revisions that stand make of it, if each later one could still have been made."""
    old, new = (entry.data[name] for name in (("put", "former") if entry.struck else ("former", "put")))
    codes = {each["code"] for each in (*old, *new)}
    later = [each for each in list_history.revisions(act.campaign) if each.pk > entry.pk]
    for revision in later:
        if codes & {each["code"] for each in (*revision.data["put"], *revision.data["former"])} and not revision.struck:
            raise InTheWay(act.seat, revision, "It changes the same ability again. Undo it first.")
    definitions = list_history.before(AbilityList(act.campaign).definitions, later)
    if {code: each for code, each in definitions.items() if code in codes} != list_history.by_code(old):
        raise Refused("The list has changed in the same place since. Edit it instead.")
    definitions = list_history.replaced(definitions, old, new)
    try:
        AbilityList(act.campaign, list(definitions.values()))
    except FormulaError as error:
        raise Refused(f"The list could not have been like that. {error}") from None
    for revision in later:
        definitions = list_history.replaced(definitions, revision.data["former"], revision.data["put"])
        try:
            AbilityList(act.campaign, list(definitions.values()))
        except FormulaError:
            raise InTheWay(act.seat, revision, "Its formulas need the list as it is. Undo it first.") from None
    plan = Plan(act.campaign, Revision(list(definitions.values()), whole=True))
    _store(act, plan)
    # Those made since have no line in it, and follow the list all the same.
    skills.add_missing(act, plan.sheets, plan.skills)
    before = {sheet.pk: ratings for sheet, ratings, _ in plan.outcomes}
    replay_figures(act, before, correction)
    sheets = list(plan.new.game.sheets(act.campaign).filter(pk__in=before))
    known = skills_of(sheets)
    skills.enrol(act, sheets, None, known)
    outcomes = [(each, before[each.pk], plan.new.rate(plan.new.scores_of(each), known[each.pk])) for each in sheets]
    skills.follow(act, outcomes, correction, openly=False)
