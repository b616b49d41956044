"""Changing a campaign's list of abilities and weapons, and seeing first what that would do."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from campaign.acts import Act, master_service
from campaign.errors import Refused
from campaign.models import Campaign, Entry
from characters.models import Character
from characters.training.formulas import FormulaError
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
        trainable = {code for code, each in new.items() if each.kind.trainable}
        missing = [(sheet, len(trainable - known[sheet.pk].keys())) for sheet in sheets]
        if sum(count for _, count in missing) > MAX_NEW_SKILLS:
            raise Refused(
                f"With {len(sheets)} characters, add up to {MAX_NEW_SKILLS // len(sheets)} "
                "optional abilities and weapons at a time."
            )
        self.to_enrol = [sheet for sheet, count in missing if count]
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
        for each in definitions:
            if (first := names.setdefault(each.name.casefold(), each)) is not each:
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
        lines = [f"Added {each.name} = {each.formula}" for each in self.added]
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


def start_list(campaign: Campaign, definitions: Sequence[Definition]) -> None:
    Ability.objects.bulk_create(Ability(campaign=campaign, **asdict(each)) for each in definitions)


@master_service
def revise(act: Act, revision: Revision, **fields: Any) -> Entry:
    plan = Plan(act.campaign, revision)
    if not plan.changes:
        raise Refused("That changes nothing in the list.")
    put = [*plan.added, *(new for _, new in plan.changed)]
    for each in put:
        values = asdict(each) | {"listed": True}
        ability, _ = act.campaign.abilities.update_or_create(code=each.code, defaults=values)
        ability.skills.update(name=each.name)
    act.campaign.abilities.filter(code__in=[each.code for each in plan.removed]).update(listed=False)
    facts = {
        "changes": plan.changes,
        "former": [asdict(each) for each in (*plan.removed, *(old for old, _ in plan.changed))],
        "put": [asdict(each) for each in put],
    }
    entry = act.post("ability_list", "Changed the list of abilities and weapons", data=facts, **fields)
    skills.enrol(act, plan.new, plan.to_enrol)
    for sheet, before, after in plan.outcomes:
        skills.follow(act, sheet, before, after, entry, openly=False)
    return entry


def undo_revision(act: Act, entry: Entry) -> Entry:
    """The undoing is a revision too, and so can be undone in its turn."""
    former, put, now = _by_code(entry.data["former"]), _by_code(entry.data["put"]), AbilityList(act.campaign)
    for code, each in (former | put).items():
        if now.definitions.get(code) != put.get(code):
            raise Refused(f"{each.name} has been changed again since. Undo that first.")
    Entry.objects.filter(pk=entry.pk).update(struck=True)
    return revise(act, Revision(list(former.values()), list(put.keys() - former.keys())), about=entry)


def _by_code(kept: list[dict[str, Any]]) -> dict[str, Definition]:
    return {each["code"]: Definition(**each | {"kind": Kind(each["kind"])}) for each in kept}
